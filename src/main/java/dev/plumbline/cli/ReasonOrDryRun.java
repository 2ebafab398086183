package dev.plumbline.cli;

import dev.plumbline.db.Problem;
import picocli.CommandLine.Option;

/** A command that changes data either shows what it would do, or does it for a reason. */
final class ReasonOrDryRun {

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit log.")
    String reason = "";

    @Option(names = "--dry-run", description = "Show what would happen, and change nothing.")
    boolean dryRun;

    void check() {
        if (!dryRun && reason.isBlank()) {
            throw Problem.badInput("Give a reason with --reason, or see what would happen with --dry-run.");
        }
    }
}
