package dev.plumbline.app.drift;

/**
 * A summary beside the ledger, for one cell or a total. On every measure:
 *
 * <pre>summary = ledger - in flight - dead-lettered + unexplained</pre>
 */
public interface Compared {

    Measures ledger();

    Measures summary();

    Measures inFlight();

    Measures deadLettered();

    /** Summary minus ledger. */
    default Measures difference() {
        return summary().minus(ledger());
    }

    /** The difference that remains once everything in flight has arrived. */
    default Measures gap() {
        return difference().plus(inFlight());
    }

    /** The part of the gap that no dead letter accounts for. */
    default Measures unexplained() {
        return gap().plus(deadLettered());
    }
}
