package dev.plumbline.app.messages;

import java.time.Duration;

/**
 * How long finished messages are kept.
 *
 * @param inWords as the audit log puts it: "30 days"
 */
public record Retention(Duration time, String inWords) {}
