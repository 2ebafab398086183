package dev.plumbline.app.deadletters;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.months.LateWarning;
import dev.plumbline.app.text.Payloads;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.worker.Intake;
import java.nio.charset.StandardCharsets;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Gives a dead letter that came from another system a corrected payload, and requeues it. */
public record DeadLetterEdits(Database database, Login login) implements UseCase {

    /**
     * A dead letter that may be edited.
     *
     * @param error why it last failed
     */
    public record Editable(
            String group, String key, @Nullable String payload, String error) {

        /** The payload as a person gets it to edit. */
        public String formatted() {
            return Payloads.formatted(Objects.requireNonNullElse(payload, ""));
        }
    }

    /** The one consumer group in which this message is a dead letter. */
    public String groupOf(String key) {
        List<String> groups = database.read(Sql.of("""
                SELECT consumer_group FROM plumbline.inbox WHERE message_key = :key AND state IN ('dead', 'discarded')
                ORDER BY 1""").with("key", key)::texts);
        if (groups.size() != 1) {
            throw Problem.badInput(
                    groups.isEmpty()
                            ? "There is no dead letter " + key + "."
                            : key + " is a dead letter of " + String.join(" and ", groups) + ". Name one group.");
        }
        return groups.get(0);
    }

    /** Fails with the reason if the message cannot be edited. */
    public Editable open(String group, String key) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        return database.read(handle -> {
            String obstacle = Sql.of("SELECT coalesce(plumbline.obstacle_to_editing(:group, :key), '')")
                    .with("group", group)
                    .with("key", key)
                    .one(handle, String.class);
            if (!obstacle.isEmpty()) {
                throw Problem.badInput(obstacle);
            }
            return Sql.file(DeadLetterEdits.class, "letter")
                    .with("group", group)
                    .with("key", key)
                    .one(handle, Editable.class);
        });
    }

    /** Changes nothing. A usage record is tried on the ledger, and taken back. */
    public EditPlan preview(Editable letter, String payload) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        if (payload.indexOf('\0') >= 0 || !StandardCharsets.UTF_8.newEncoder().canEncode(payload)) {
            return new EditPlan(letter, payload, EditPlan.WORDS.get("unstorable"), null);
        }
        if (payload.equals(letter.payload()) || payload.equals(letter.formatted())) {
            return new EditPlan(letter, payload, EditPlan.WORDS.get("unchanged"), null);
        }
        if (!letter.group().equals(Intake.GROUP)) {
            return new EditPlan(letter, payload, null, null);
        }
        return database.write(handle -> Sql.of("SELECT * FROM plumbline.try_record(:payload)")
                .with("payload", payload)
                .one(handle, row -> {
                    String refusal = row.textOrNull("refusal");
                    return refusal == null
                            ? new EditPlan(letter, payload, null, billing(handle, letter, row))
                            : new EditPlan(letter, payload, EditPlan.WORDS.get("refused", refusal), null);
                }));
    }

    private static EditPlan.Billing billing(Handle handle, Editable letter, Row row) {
        boolean isNew = row.flag("is_new");
        var warnings = new ArrayList<String>();
        if (isNew) {
            // The way past a conflict is another id, which is also the way to bill one call twice.
            warnings.addAll(Sql.of("SELECT * FROM plumbline.entry_with_id_of(:payload)")
                    .with("payload", letter.payload())
                    .list(
                            handle,
                            billed -> EditPlan.WORDS.get(
                                    "billedAlready",
                                    billed.text("id"),
                                    new Money(billed.decimal("amount"), billed.text("currency")).exact(Locale.ENGLISH),
                                    billed.text("account_id"))));
            warnings.addAll(LateWarning.about(handle, Map.of(YearMonth.from(row.day("day")), 1L)));
        }
        return new EditPlan.Billing(
                row.text("entry_id"),
                row.text("account_id"),
                row.constant("kind", Kind.class),
                new Money(row.decimal("amount"), row.text("currency")),
                row.day("day"),
                isNew,
                row.flag("opens_account"),
                warnings);
    }

    /** Follow the outcome like that of any requeue, with {@link DeadLetters#follow}. */
    public DeadLetters.Outcome carryOut(EditPlan plan, String reason) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        if (plan.obstacle() != null) {
            throw Problem.badInput(plan.obstacle());
        }
        Sql edit = Sql.of("SELECT plumbline.edit_dead_letter(:group, :key, :before, :after, :reason)")
                .with("group", plan.letter().group())
                .with("key", plan.letter().key())
                .with("before", plan.letter().payload())
                .with("after", plan.payload())
                .with("reason", reason);
        return new DeadLetters.Outcome(AuditedAction.run(database, edit::number), 1, 0, 0, 0, "");
    }
}
