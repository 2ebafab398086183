package dev.plumbline.app.accounts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to "was this customer overcharged?", in plain words. It says only what was checked. */
public record Verdict(Kind kind, String headline, List<Statement> statements) {

    public enum Kind {
        AGREES,
        /** The page lacks only what is on its way. */
        BEHIND,
        SHOWS_TOO_MUCH,
        SHOWS_TOO_LITTLE,
        /** Too much on some days and too little on others. */
        SHOWS_BOTH_WAYS,
        /** The daily amounts are right, but a breakdown or a count is not. */
        DETAILS_DIFFER,
        /** A check on the charges failed, or a call is not billed yet. */
        CHARGES_NEED_A_LOOK,
        /** All that the page shows was loaded before the ledger covered it. */
        BEFORE_LEDGER,
        /** An outside source's log and summary differ, and neither is known to be right. */
        SIDES_DIFFER,
        /** No difference shows in an outside source, but some of the account's rows have no readable day. */
        INCOMPLETE,
        /** An outside source's log and summary together cover none of the days on which the account has usage. */
        NOT_COVERED
    }

    /**
     * One sentence or two.
     *
     * @param inference whether it is concluded from the figures rather than read from them
     * @param entries the entries that it speaks of
     */
    public record Statement(
            String text, boolean inference, @Nullable EntryFilter entries) {

        /** For where there is no badge to mark an inference with. */
        public String marked() {
            return inference ? "Inference: " + text : text;
        }
    }
}
