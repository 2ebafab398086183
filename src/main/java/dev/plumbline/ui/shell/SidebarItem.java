package dev.plumbline.ui.shell;

import dev.plumbline.ui.kit.navigation.Place;
import org.kordamp.ikonli.feather.Feather;

/** The entries of the sidebar. */
enum SidebarItem {
    OVERVIEW(Feather.ACTIVITY, new Place.Overview()),
    ACCOUNTS(Feather.USERS, new Place.Accounts()),
    DRIFT(Feather.BAR_CHART_2, new Place.Drift()),
    COUNTERS(Feather.HASH, new Place.Counters()),
    MESSAGES(Feather.INBOX, new Place.Messages()),
    DEAD_LETTERS(Feather.ALERT_OCTAGON, new Place.DeadLetters()),
    AUDIT(Feather.BOOK_OPEN, new Place.Audit()),
    IMPORTS(Feather.FILE_TEXT, new Place.Imports(null)),
    CASES(Feather.BRIEFCASE, new Place.Cases(null)),
    MONTHS(Feather.CALENDAR, new Place.Months(null));

    final Feather icon;

    @SuppressWarnings("ImmutableEnumChecker") // Places are records of values.
    final Place start;

    SidebarItem(Feather icon, Place start) {
        this.icon = icon;
        this.start = start;
    }

    boolean holds(Place place) {
        return start.getClass().isInstance(place)
                || (this == ACCOUNTS && (place instanceof Place.Account || place instanceof Place.Answers))
                || (this == DRIFT && place instanceof Place.Rebuilds);
    }
}
