package dev.plumbline.app.drift;

import dev.plumbline.app.text.Words;

/** What will happen to a cell's difference. */
public enum Outlook {
    AGREES(false),
    ARRIVING(false),
    NEEDS_REQUEUE(true),
    NEXT_REBUILD(true),
    OUTSIDE_WINDOW(true),
    RETURNED(true),
    ACCEPTED(false),
    BEFORE_LEDGER(false),

    // For an outside source, where neither side is known to be right.
    SUMMARY_HIGHER(true),
    LOG_HIGHER(true),
    POSSIBLY_LAG(false),
    NOT_A_NUMBER(true),
    NOT_COVERED(false),
    MIXED_CURRENCIES(true),
    /** In an outside source whose ledger is declared authoritative. */
    NEEDS_REPAIR(true);

    private static final Words WORDS = Words.of(Outlook.class);

    private final boolean alarms;

    Outlook(boolean alarms) {
        this.alarms = alarms;
    }

    /** Whether it is unexplained or dead-lettered, and nobody has accepted it. */
    public boolean alarms() {
        return alarms;
    }

    /** False where only one side covers the cell. */
    public boolean isCompared() {
        return this != BEFORE_LEDGER && this != NOT_COVERED;
    }

    /** A few words for a table. */
    public String label() {
        return WORDS.get(name());
    }

    public String explanation() {
        return WORDS.get(name() + ".why");
    }
}
