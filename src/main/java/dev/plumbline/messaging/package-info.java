/**
 * Messages whose effect happens once per consumer group. A {@link dev.plumbline.messaging.Subscriber} names a group's
 * handler, and an {@link dev.plumbline.messaging.Inbox} takes envelopes from an outside broker.
 */
package dev.plumbline.messaging;
