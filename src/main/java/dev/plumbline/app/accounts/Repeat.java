package dev.plumbline.app.accounts;

import java.math.BigDecimal;
import java.time.Instant;

/**
 * Two entries that look like one call billed twice.
 *
 * @param amount what the later one charges, after any repricing
 */
public record Repeat(String earlierId, String laterId, Instant earlierAt, Instant laterAt, BigDecimal amount) {}
