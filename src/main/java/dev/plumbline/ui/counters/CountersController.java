package dev.plumbline.ui.counters;

import dev.plumbline.app.Session;
import dev.plumbline.app.outside.CounterLine;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Fxml;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.Segments;
import dev.plumbline.ui.kit.loading.StatePane;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** Does each running total equal its log? */
public final class CountersController implements Screen<Place.Counters> {
    private static final Words WORDS = Words.beside(CountersController.class);

    private final Kit kit;
    private final CountersModel model;

    @FXML
    private Segments<Boolean> which;

    @FXML
    private StatePane state;

    @FXML
    private Callout conclusion;

    @FXML
    private DataTable<CounterLine> table;

    @FXML
    private Button readAnew;

    public CountersController(Kit kit, Session session) {
        this.kit = kit;
        model = new CountersModel(kit.background(), session);
    }

    @Override
    public Node view() {
        return Fxml.load(this);
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("title"), CounterLine::key);
        table.column(CounterLine.COUNTER).width(80);
        table.column(CounterLine.NAME).width(190);
        table.column(CounterLine.BASIS).width(120);
        table.column(CounterLine.SINCE).optional();
        table.column(CounterLine.COUNTED).width(115);
        table.column(CounterLine.LOG).width(115);
        table.column(CounterLine.DIFFERENCE).width(115).signed();
        table.column(CounterLine.RESULT)
                .width(175)
                .badge(line -> tone(line.status()))
                .hover(line -> line.status().explanation());
        table.exportAlso(CounterLine.COLUMNS);
        table.setEmpty(Feather.HASH, WORDS.get("empty"), "");
        table.selection().subscribe(this::describeSelection);
        which.offer(List.of(false, true), all -> WORDS.get(all ? "all" : "notAgreeing"), model.listsAll::set);
        model.listsAll.subscribe(all -> {
            which.show(all);
            model.report.value().ifPresent(report -> table.show(model.rows(report)));
        });
        state.watch(model.report);
        model.report.onValue(report -> {
            conclusion.show(
                    !report.alarming().isEmpty() ? Tone.DANGER : report.comparedNothing() ? Tone.WARNING : Tone.SUCCESS,
                    "",
                    report.conclusion());
            if (report.notAgreeing().isEmpty()) {
                model.listsAll.set(true);
            }
            table.refresh(model.rows(report));
            describeSelection();
        });
        readAnew.setOnAction(event -> askToReadAnew(List.copyOf(table.selection())));
    }

    private static Tone tone(CounterLine.Status status) {
        return switch (status) {
            case COUNTER_HIGHER, LOG_HIGHER, NOT_COMPARABLE -> Tone.DANGER;
            case POSSIBLY_LAG -> Tone.WARNING;
            case FIRST_READING -> Tone.NEUTRAL;
            case AGREES -> Tone.SUCCESS;
        };
    }

    private void describeSelection() {
        List<CounterLine> selected = table.selection();
        Nodes.show(
                readAnew,
                !selected.isEmpty()
                        && selected.stream()
                                .allMatch(line ->
                                        line.counted() != null && line.status().alarms()));
        table.totalsProperty()
                .set(selected.size() == 1 ? selected.get(0).status().explanation() : WORDS.get("select"));
    }

    private void askToReadAnew(List<CounterLine> lines) {
        var modal = new Modal(WORDS.get("readAnew.title", lines.size()), 520);
        modal.content().add(Nodes.paragraph(WORDS.get("readAnew.text")));
        Button confirm = Nodes.button(
                WORDS.get("readAnew.verb"),
                () -> {
                    modal.close();
                    kit.background()
                            .run(
                                    () -> model.readAnew(lines),
                                    report -> model.report.refresh(() -> report),
                                    problem -> kit.overlay().toast(Tone.DANGER, problem.getMessage()));
                },
                "accent");
        confirm.setId("confirm");
        modal.buttons().addAll(Nodes.button(Kit.WORDS.get("cancel"), modal::close), confirm);
        kit.overlay().open(modal);
    }

    @Override
    public void show(Place.Counters place) {
        model.refresh();
    }

    @Override
    public void refresh() {
        model.refresh();
    }

    @Override
    public void refreshAutomatically() {
        model.refreshIfRested();
    }
}
