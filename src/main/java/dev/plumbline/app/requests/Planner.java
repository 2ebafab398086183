package dev.plumbline.app.requests;

import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.months.LateWarning;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** Works out a {@link Plan} in the handle's snapshot, from new terms or from the lines that a request has stored. */
record Planner(Database database, Handle handle, Login login) {

    private static final int NAMED = 3;
    private static final Words WORDS = Words.of(Request.class);

    public record Checked(
            Request.Kind kind,
            String subject,
            String currency,
            @Nullable String account) {}

    public record Part(
            @Nested Plan.Share share, long leftAlone, long wrongSign, BigDecimal digest, List<String> entriesByMonth) {}

    Plan of(Terms terms) {
        Checked checked = Sql.of(
                        "SELECT :terms::jsonb ->> 'kind' AS kind, :terms::jsonb ->> 'account' AS account, * FROM plumbline.checked_terms(:terms::jsonb)")
                .with("terms", terms.json())
                .one(handle, Checked.class);
        return plan(
                checked,
                0,
                query -> query.define(
                                "lines",
                                "plumbline.request_lines(:terms::jsonb, plumbline.entries_named_in(:terms::jsonb)) l")
                        .with("terms", terms.json()));
    }

    Plan of(Request request) {
        Checked checked = Sql.of("SELECT *, terms ->> 'account' AS account FROM plumbline.request WHERE id = :id")
                .with("id", request.id())
                .one(handle, Checked.class);
        return plan(
                checked,
                request.id(),
                query -> query.define(
                                "lines",
                                "plumbline.request_line l JOIN (SELECT :id::bigint) r (request_id) USING (request_id)")
                        .with("id", request.id()));
    }

    private Plan plan(Checked checked, long requestId, UnaryOperator<Sql> withLines) {
        List<Part> parts = withLines
                .apply(Sql.file(Planner.class, "shares")
                        .define("accounts", OwnSource.linesOf("").text()))
                .list(handle, Part.class);
        List<Plan.Share> shares = parts.stream()
                .map(Part::share)
                .filter(share -> share.entries() > 0)
                .toList();
        Sql lines = withLines
                .apply(
                        Sql.of(
                                "SELECT l.*, :currency::text AS currency FROM <lines> WHERE amount IS NOT NULL AND entry_id <> ''"))
                .with("currency", checked.currency());
        return new Plan(
                checked.kind(),
                checked.subject(),
                checked.currency(),
                shares,
                new Keyset<>(database, lines, List.of(new Keyset.Key("entry_id", "text")), false, Plan.Line.class),
                parts.stream().mapToLong(Part::leftAlone).sum(),
                parts.stream().map(Part::digest).reduce(BigDecimal.ZERO, BigDecimal::add),
                switch (checked.kind()) {
                    case ERASE -> erasure(checked);
                    case REOPEN -> List.of(WORDS.get("reopening"));
                    default -> notes(parts, shares, requestId);
                });
    }

    private List<String> notes(List<Part> parts, List<Plan.Share> shares, long requestId) {
        Map<YearMonth, Long> byMonth = parts.stream()
                .limit(1)
                .flatMap(part -> part.entriesByMonth().stream())
                .map(month -> month.split(" ", 2))
                .collect(Collectors.toMap(month -> YearMonth.parse(month[0]), month -> Long.valueOf(month[1])));
        var notes = new ArrayList<>(LateWarning.about(handle, byMonth));
        if (parts.stream().anyMatch(part -> part.wrongSign() > 0)) {
            notes.add(WORDS.get("wrongSign"));
        }
        notes.addAll(related(shares.stream().map(Plan.Share::accountId).toList(), requestId));
        return notes;
    }

    /** Only an admin may count what is in payloads and errors. */
    private List<String> erasure(Checked checked) {
        return !login.may(Permission.ERASE)
                ? List.of(WORDS.get("erasure"))
                : Sql.of("SELECT * FROM plumbline.personal_data_of(:account)")
                        .with("account", checked.account())
                        .one(
                                handle,
                                row -> List.of(
                                        WORDS.get("erasure"),
                                        WORDS.get(
                                                "erasure.counts",
                                                row.number("own_texts"),
                                                row.number("shared_texts"),
                                                row.number("payloads"),
                                                row.number("unhandled"),
                                                row.number("errors"))));
    }

    List<String> related(List<String> accountIds, long own) {
        List<String> all = Sql.file(Planner.class, "related")
                .with("own", own)
                .with("accounts", accountIds)
                .map(handle, Request.class)
                .map(other -> WORDS.get(
                        "related." + other.status(), String.valueOf(other.id()), other.requester(), other.subject()))
                .list();
        return all.size() <= NAMED
                ? all
                : Stream.concat(all.stream().limit(NAMED), Stream.of(WORDS.get("related.more", all.size() - NAMED)))
                        .toList();
    }
}
