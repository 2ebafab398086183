package dev.plumbline.cli;

/** A subcommand. Picocli fills in its options, and {@link Plumbline} reports any {@code Problem} that it throws. */
interface Command {

    /** Returns the exit code. */
    int run(Context context);

    default boolean logsToTerminal() {
        return false;
    }
}
