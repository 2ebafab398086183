package dev.plumbline.ui.messages;

import dev.plumbline.app.messages.Activity;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import org.jspecify.annotations.Nullable;

/** The group and period that the charts show. */
final class ActivityModel {

    final Loader<Activity> activity;

    private final OwnMessages messages;
    private @Nullable String group;
    private Activity.Period period = Activity.Period.HOUR;

    ActivityModel(Background background, OwnMessages messages) {
        this.messages = messages;
        activity = background.loader();
    }

    /** Null stands for all groups. */
    void chooseGroup(@Nullable String chosen) {
        group = chosen;
        activity.clear();
        refresh();
    }

    void choosePeriod(Activity.Period chosen) {
        period = chosen;
        chooseGroup(group);
    }

    Activity.Period period() {
        return period;
    }

    void refresh() {
        String wantedGroup = group;
        Activity.Period wantedPeriod = period;
        activity.refresh(() -> messages.activity(wantedGroup, wantedPeriod));
    }
}
