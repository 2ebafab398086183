package dev.plumbline.app.deadletters;

import dev.plumbline.app.messages.Queues;
import dev.plumbline.internal.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which dead letters are meant. Null matches everything.
 *
 * @param discarded whether it means the discarded ones instead of those that wait for a decision
 * @param until the first instant of death that is left out
 * @param selection only these
 */
public record DeadLetterFilter(
        boolean discarded,
        @Nullable String group,
        @Nullable String cause,
        @Nullable String accountId,
        @Nullable String tenant,
        @Nullable Instant from,
        @Nullable Instant until,
        @Nullable List<Ref> selection) {

    public static final DeadLetterFilter ALL = new DeadLetterFilter(false, null, null, null, null, null, null, null);

    static final String ARGUMENTS =
            ":group, :cause, :account, :tenant, :from::timestamptz, :until::timestamptz, :groups::text[], :keys::text[]";

    static final String SELECT =
            "SELECT * FROM plumbline.dead_letters(:state::plumbline.claim_state, " + ARGUMENTS + ")";

    /**
     * One message in one group.
     *
     * @param version in a third party's table, what tells this death of this row from any other; null for any
     */
    public record Ref(String group, String key, @Nullable String version) {
        public Ref(String group, String key) {
            this(group, key, null);
        }
    }

    public DeadLetterFilter discarded(boolean those) {
        return new DeadLetterFilter(those, group, cause, accountId, tenant, from, until, selection);
    }

    public DeadLetterFilter inGroup(@Nullable String otherGroup, @Nullable String otherCause) {
        return new DeadLetterFilter(discarded, otherGroup, otherCause, accountId, tenant, from, until, selection);
    }

    public DeadLetterFilter only(List<DeadLetter> letters) {
        return exactly(letters.stream()
                .map(letter -> new Ref(letter.group(), letter.key().value()))
                .toList());
    }

    public DeadLetterFilter exactly(List<Ref> refs) {
        return new DeadLetterFilter(discarded, group, cause, accountId, tenant, from, until, refs);
    }

    DeadLetterFilter before(Instant mark) {
        Instant earlier = until == null || mark.isBefore(until) ? mark : until;
        return new DeadLetterFilter(discarded, group, cause, accountId, tenant, from, earlier, selection);
    }

    /** Fails for a group that there is not. Given any keys, it takes only those messages, in whichever group they are. */
    public DeadLetterFilter typed(Queues queues, List<String> keys) {
        Optional.ofNullable(group).ifPresent(queues::requireGroup);
        return keys.isEmpty()
                ? this
                : exactly(queues.names().stream()
                        .flatMap(name -> keys.stream().distinct().map(key -> new Ref(name, key)))
                        .toList());
    }

    /** Binds the values of {@link #ARGUMENTS} and {@link #SELECT}. */
    Sql bind(Sql statement) {
        return statement
                .with("state", discarded ? "discarded" : "dead")
                .with("group", group)
                .with("cause", cause)
                .with("account", accountId)
                .with("tenant", tenant)
                .with("from", from)
                .with("until", until)
                .with(
                        "groups",
                        selection == null
                                ? null
                                : selection.stream().map(Ref::group).toList())
                .with(
                        "keys",
                        selection == null
                                ? null
                                : selection.stream().map(Ref::key).toList());
    }
}
