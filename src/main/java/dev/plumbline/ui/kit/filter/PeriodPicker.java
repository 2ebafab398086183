package dev.plumbline.ui.kit.filter;

import dev.plumbline.app.Session;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Loader;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.control.Button;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses days, both ends included, from presets or a calendar. Today and the days' zone are the database's. */
public final class PeriodPicker extends MenuButton {

    /** The periods that are one click away. */
    public enum Preset {
        TODAY,
        LAST_7_DAYS,
        LAST_30_DAYS,
        LAST_90_DAYS,
        THIS_MONTH,
        LAST_MONTH;

        public DayRange on(LocalDate today) {
            LocalDate first = today.withDayOfMonth(1);
            return switch (this) {
                case TODAY -> DayRange.of(today);
                case LAST_7_DAYS -> DayRange.ending(today, 7);
                case LAST_30_DAYS -> DayRange.ending(today, 30);
                case LAST_90_DAYS -> DayRange.ending(today, 90);
                case THIS_MONTH -> new DayRange(first, today);
                case LAST_MONTH -> new DayRange(first.minusMonths(1), first.minusDays(1));
            };
        }
    }

    private DayRange period = DayRange.ALL_TIME;
    private ZoneId zone = ZoneId.of("UTC");
    private Consumer<DayRange> onChoice = chosen -> {};

    public PeriodPicker() {
        getStyleClass().add("period-picker");
        // A zone such as America/New_York would lose its underscore.
        setMnemonicParsing(false);
        setGraphic(new FontIcon(Feather.CALENDAR));
        show(period);
    }

    /** Fills the menu. The listener is called when the user chooses, with {@link DayRange#ALL_TIME} for all time. */
    public void onChoice(Kit kit, Session session, Consumer<DayRange> listener) {
        onChoice = listener;
        zone = session.dayZone();
        Loader<DayRange> chosen = kit.background().loader();
        Loader<DayRange> suggested = kit.background().loader();
        chosen.onValue(this::choose);
        suggested.onValue(this::askForDays);
        // A preset that still waits for the database must not undo a later choice.
        setOnShowing(event -> chosen.clear());
        for (Preset preset : Preset.values()) {
            addItem(Kit.WORDS.name("period", preset), () -> chosen.load(() -> preset.on(session.today())));
        }
        addItem(Kit.WORDS.get("period.all"), () -> choose(DayRange.ALL_TIME));
        getItems().add(new SeparatorMenuItem());
        addItem(Kit.WORDS.get("period.custom"), () -> {
            DayRange shown = period;
            suggested.load(() -> shown.equals(DayRange.ALL_TIME) ? Preset.LAST_30_DAYS.on(session.today()) : shown);
        });
        show(period);
    }

    /** Shows a period without calling the listener. */
    public void show(DayRange shown) {
        period = shown;
        setText(Formats.period(shown, zone));
        setAccessibleText(Kit.WORDS.get("period.name", getText()));
    }

    private void choose(DayRange chosen) {
        show(chosen);
        onChoice.accept(chosen);
    }

    private void addItem(String text, Runnable action) {
        getItems().add(Nodes.menuItem(text, action));
    }

    private void askForDays(DayRange start) {
        DatePicker from = dayField("from", start.from());
        DatePicker to = dayField("to", start.to());
        Label hint = Nodes.paragraph(Kit.WORDS.get("period.hint", zone), "hint");
        var popup = new Popup();
        Button apply = Nodes.button(
                Kit.WORDS.get("period.apply"),
                () -> {
                    LocalDate first = typed(from);
                    LocalDate last = typed(to);
                    if (first == null || last == null || last.isBefore(first)) {
                        hint.setText(Kit.WORDS.get(
                                first == null || last == null ? "period.unreadable" : "period.backwards"));
                        Tone.DANGER.paint(hint).getStyleClass().add("toned");
                    } else {
                        popup.hide();
                        choose(new DayRange(first, last));
                    }
                },
                "accent");
        FieldList days = new FieldList().add(Kit.WORDS.get("period.from"), from).add(Kit.WORDS.get("period.to"), to);
        days.getChildren().forEach(child -> GridPane.setValignment(child, VPos.CENTER));
        VBox form = Nodes.styled(new VBox(days, hint, apply), "period-days");
        // A day field would swallow the key.
        form.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && !from.isShowing() && !to.isShowing()) {
                popup.hide();
            }
        });
        popup.getContent().add(form);
        popup.setAutoHide(true);
        popup.setAnchorLocation(Popup.AnchorLocation.CONTENT_TOP_RIGHT);
        Point2D corner = localToScreen(getWidth(), getHeight() + 2);
        // Null if the user has left the screen while the database was asked for today.
        if (corner != null) {
            popup.show(this, corner.getX(), corner.getY());
        }
    }

    private static DatePicker dayField(String name, LocalDate day) {
        var picker = new DatePicker(day);
        picker.setId("period-" + name);
        picker.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable LocalDate value) {
                return value == null ? "" : value.toString();
            }

            @Override
            public @Nullable LocalDate fromString(String text) {
                return typed(picker);
            }
        });
        return picker;
    }

    private static @Nullable LocalDate typed(DatePicker picker) {
        try {
            return LocalDate.parse(picker.getEditor().getText().strip());
        } catch (DateTimeParseException unreadable) {
            return null;
        }
    }
}
