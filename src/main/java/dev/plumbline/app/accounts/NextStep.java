package dev.plumbline.app.accounts;

import dev.plumbline.app.requests.Request;

/** What helps most, given a review. */
public enum NextStep {
    /** A correction of these charges has been asked for already. */
    AWAIT_APPROVAL,
    REVERSE_REPEATS,
    REPRICE,
    REBUILD,
    /** The charges need a look, and no one correction is known to fit. */
    LOOK,
    REPLY;

    public static NextStep after(Review review) {
        return switch (review.verdict().kind()) {
            case CHARGES_NEED_A_LOOK -> forCharges(review, review.charges().orElseThrow());
            case SHOWS_TOO_MUCH, SHOWS_TOO_LITTLE, SHOWS_BOTH_WAYS, DETAILS_DIFFER -> REBUILD;
            case AGREES, BEHIND, BEFORE_LEDGER, SIDES_DIFFER, INCOMPLETE, NOT_COVERED -> REPLY;
        };
    }

    private static NextStep forCharges(Review review, Charges charges) {
        if (review.corrections().stream()
                .anyMatch(total -> total.status() == Request.Status.PENDING && total.kind() != Request.Kind.CREDIT)) {
            return AWAIT_APPROVAL;
        }
        return charges.repeated().entries() > 0
                ? REVERSE_REPEATS
                : charges.oddPrices().isEmpty() ? LOOK : REPRICE;
    }
}
