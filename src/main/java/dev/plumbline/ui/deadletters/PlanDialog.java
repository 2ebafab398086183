package dev.plumbline.ui.deadletters;

import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks before dead letters are requeued, discarded or brought back. */
final class PlanDialog {

    private static final Words WORDS = Words.beside(PlanDialog.class);
    private static final long FEW = 5;
    private static final int GROUPS_SHOWN = 4;

    private PlanDialog() {}

    static ActionDialog<DeadLetterPlan, DeadLettersModel.Done> of(
            Kit kit, DeadLettersModel model, DeadLetterPlan.Action action, DeadLetterFilter those) {
        var tryFew = new CheckBox(WORDS.get("tryFew", FEW));
        tryFew.setId("try-few");
        var limit = new AtomicReference<@Nullable Long>();
        var dialog = new ActionDialog<>(
                        kit,
                        WORDS.get(action + ".title"),
                        WORDS.get(action + ".verb"),
                        model.action(action, those, limit::get),
                        plan -> {
                            var view = preview(plan);
                            if (action == DeadLetterPlan.Action.REQUEUE && plan.messages() > FEW) {
                                view.getChildren().add(tryFew);
                            } else {
                                tryFew.setSelected(false);
                            }
                            return view;
                        })
                .blockedBy(plan -> plan.messages() == 0
                        ? Optional.of(WORDS.get(model.canDiscard() ? "plan.none" : "plan.none.outside"))
                        : Optional.empty());
        tryFew.selectedProperty().subscribe(few -> {
            limit.set(few ? Long.valueOf(FEW) : null);
            dialog.verb(few ? WORDS.get("tryFew.verb", FEW) : WORDS.get(action + ".verb"));
        });
        return action == DeadLetterPlan.Action.DISCARD ? dialog.destructive() : dialog;
    }

    private static VBox preview(DeadLetterPlan plan) {
        if (plan.messages() == 0) {
            return new VBox();
        }
        var groups = Nodes.styled(new VBox(), "panel");
        plan.groups().stream().limit(GROUPS_SHOWN).map(PlanDialog::line).forEach(groups.getChildren()::add);
        if (plan.groups().size() > GROUPS_SHOWN) {
            groups.getChildren()
                    .add(Nodes.label(WORDS.get("plan.more", plan.groups().size() - GROUPS_SHOWN), "muted"));
        }
        return new VBox(
                12,
                new Callout(
                        plan.action() == DeadLetterPlan.Action.DISCARD ? Tone.WARNING : Tone.INFO,
                        WORDS.get(plan.action() + ".count", plan.messages()),
                        String.join("\n", plan.effects())),
                groups,
                Nodes.paragraph(WORDS.get("plan.only"), "hint"));
    }

    private static Node line(DeadLetterGroup group) {
        Label count = Nodes.label(Formats.count(group.messages()), "strong");
        count.setMinWidth(Region.USE_PREF_SIZE);
        return new HBox(
                12,
                new VBox(1, Nodes.paragraph(group.errorOrCause()), Nodes.label(group.group(), "hint")),
                Nodes.spacer(),
                count);
    }
}
