package dev.plumbline.app.messages;

import dev.plumbline.internal.Sql;
import org.jspecify.annotations.Nullable;

/** Which claims to list. Null matches everything. */
public record ClaimFilter(
        @Nullable String group,
        Claim.@Nullable State state,
        @Nullable Symptom symptom) {

    public static final ClaimFilter ALL = new ClaimFilter(null, null, null);

    /** Signs of a broken inbox. A health finding and the list that it links to use the same condition. */
    public enum Symptom {
        /** Looked for among open claims and those of the latest 1,000 messages, so that it costs the same at any size. */
        NO_TENANT("""
                i.tenant IS NULL AND (i.consumer_group, i.message_key) IN (
                    SELECT g.name, o.message_key FROM plumbline.consumer_group g, (
                        SELECT message_key, tenant FROM plumbline.outbox WHERE relayed_at IS NOT NULL
                        ORDER BY relayed_at DESC LIMIT 1000) o
                    WHERE o.tenant IS NOT NULL
                    UNION
                    SELECT p.consumer_group, p.message_key FROM (
                        SELECT consumer_group, message_key FROM plumbline.inbox
                        WHERE state = 'pending' AND tenant IS NULL LIMIT 5000) p
                    JOIN plumbline.outbox o USING (message_key) WHERE o.tenant IS NOT NULL)"""),
        /** Claims of one group on the same message. Plumbline's own primary key rules them out. */
        SEVERAL_CLAIMS(
                "(i.consumer_group, i.message_key) IN (SELECT consumer_group, message_key FROM plumbline.inbox GROUP BY 1, 2 HAVING count(*) > 1)"),
        /** The threshold is the one in the index inbox_redelivered. */
        REDELIVERED(
                "i.deliveries - i.attempts >= 5 AND (i.state = 'pending' OR i.closed_at > now() - interval '1 day')"),
        OPEN_TOO_LONG("""
                i.state = 'pending' AND i.opened_at < now() - interval '1 hour'
                AND i.consumer_group NOT IN (SELECT name FROM plumbline.consumer_group WHERE paused)""");

        private final String condition;

        Symptom(String condition) {
            this.condition = condition;
        }
    }

    public static ClaimFilter of(Symptom symptom) {
        return new ClaimFilter(null, null, symptom);
    }

    Sql select(String columns) {
        Sql sql = Sql.of("SELECT " + columns + " FROM plumbline.inbox i WHERE true")
                .and("i.consumer_group = :group", "group", group);
        if (state != null) {
            sql = sql.then(
                    switch (state) {
                        case WAITING -> "AND i.state = 'pending' AND i.attempts = 0";
                        case RETRYING -> "AND i.state = 'pending' AND i.attempts > 0";
                        case DONE -> "AND i.state = 'done'";
                        case DEAD -> "AND i.state = 'dead'";
                        case DISCARDED -> "AND i.state = 'discarded'";
                    });
        }
        return symptom == null ? sql : sql.then("AND " + symptom.condition);
    }
}
