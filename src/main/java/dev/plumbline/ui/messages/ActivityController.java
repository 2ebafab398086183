package dev.plumbline.ui.messages;

import dev.plumbline.app.messages.Activity;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.filter.Choices;
import dev.plumbline.ui.kit.filter.Segments;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The second part of Messages: the queues over time, and the workers. */
public final class ActivityController {

    private static final Words WORDS = Words.beside(ActivityController.class);

    /** No group can have an empty name. */
    private static final String ALL_GROUPS = "";

    private static final Comparator<Queues.Heartbeat> LIVE_FIRST = Comparator.comparing(
                    (Queues.Heartbeat worker) -> !worker.live())
            .thenComparing(Queues.Heartbeat::startedAt);

    private final Kit kit;
    private final ActivityModel model;
    private final Loader<Queues> queues;

    @FXML
    private ComboBox<String> activityGroup;

    @FXML
    private Segments<Activity.Period> period;

    @FXML
    private StatePane state;

    @FXML
    private HBox charts;

    @FXML
    private DataTable<Queues.Heartbeat> workers;

    ActivityController(Kit kit, ActivityModel model, Loader<Queues> queues) {
        this.kit = kit;
        this.model = model;
        this.queues = queues;
    }

    @FXML
    void initialize() {
        Choices.fill(activityGroup, List.of(ALL_GROUPS), name -> name.isEmpty() ? WORDS.get("everyGroup") : name);
        activityGroup.setValue(ALL_GROUPS);
        activityGroup
                .valueProperty()
                .subscribe((before, name) -> model.chooseGroup(ALL_GROUPS.equals(name) ? null : name));
        period.offer(List.of(Activity.Period.values()), each -> WORDS.name("period", each), model::choosePeriod);
        period.show(model.period());

        List<ActivityChart> figures = List.of(
                new ActivityChart("delivered", Activity.Step::delivered, Activity::delivered),
                new ActivityChart("failed", Activity.Step::failed, Activity::failed),
                new ActivityChart("backlog", Activity.Step::backlog, Activity::backlog));
        charts.getChildren().setAll(figures);
        state.setEmpty(Feather.BAR_CHART_2, WORDS.get("activity.empty"), WORDS.get("activity.empty.text"));
        state.watch(model.activity, Activity::isUnknown);
        model.activity.onValue(activity -> figures.forEach(chart -> chart.show(activity)));

        MessageTables.workers(workers, kit, () -> queues.value().orElseThrow().asOf());
        queues.onValue(now -> {
            offerGroups(now.names());
            workers.refresh(Rows.of(now.workers().stream().sorted(LIVE_FIRST).toList()));
            workers.totalsProperty()
                    .set(WORDS.get(
                            "workers.totals", now.liveWorkers(), now.workers().size() - now.liveWorkers()));
        });
    }

    /** Opens on that group or, with none, on all of them. */
    void show(Optional<String> group) {
        activityGroup.setValue(group.orElse(ALL_GROUPS));
        model.refresh();
    }

    private void offerGroups(List<String> names) {
        List<String> offered =
                Stream.concat(Stream.of(ALL_GROUPS), names.stream()).toList();
        if (!offered.equals(activityGroup.getItems())) {
            String chosen = activityGroup.getValue();
            activityGroup.getItems().setAll(offered);
            activityGroup.setValue(offered.contains(chosen) ? chosen : ALL_GROUPS);
        }
    }
}
