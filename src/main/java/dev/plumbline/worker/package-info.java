/**
 * The {@link dev.plumbline.worker.Worker}, which delivers messages and keeps the daily summaries.
 */
package dev.plumbline.worker;
