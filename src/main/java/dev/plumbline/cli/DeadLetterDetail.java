package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.db.Problem;
import dev.plumbline.messaging.MessageKey;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@CommandLine.Command(name = "show", description = "One message: its state in each group, its attempts and its payload.")
final class DeadLetterDetail implements Command {

    private static final List<Column<Claim>> CLAIMS = List.of(
            Column.text("group", "Consumer group", Claim::group),
            Column.text("state", "State", claim -> claim.state().name().toLowerCase(Locale.ROOT)),
            Column.count("attempts", "Attempts", Claim::attempts),
            Column.count("deliveries", "Deliveries", Claim::deliveries),
            Column.count("settledBy", "Settled by", Claim::settledBy));

    private static final List<Column<Trail.Event>> EVENTS = List.of(
            Column.time("at", "When (UTC)", Trail.Event::at),
            Column.text("group", "Consumer group", Trail.Event::group),
            Column.text("kind", "What", event -> event.kind().name().toLowerCase(Locale.ROOT)),
            Column.count("attempt", "Attempt", Trail.Event::attempt),
            Column.text("actor", "Who", Trail.Event::actor),
            Column.text("cause", "Cause", Trail.Event::cause),
            Column.text("error", "Error", Trail.Event::errorOrCause),
            Column.text("stackTrace", "Stack trace", Trail.Event::stackTrace));

    @Parameters(paramLabel = "KEY", description = "A message key, as `list` prints it.")
    private String key = "";

    @Override
    public int run(Context context) {
        try (Session session = context.session()) {
            Messages messages = session.requireOperations().messages();
            Trail trail = messages.trail(new MessageKey(key))
                    .orElseThrow(() -> Problem.badInput("There is no message " + key + "."));
            String group = trail.claims().isEmpty() ? "" : trail.claims().get(0).group();
            boolean mayRead = session.login().may(Permission.READ_PAYLOADS);
            Optional<String> payload = mayRead ? messages.payload(group, trail.key()) : Optional.empty();
            print(trail, payload, mayRead, context.output());
            return Plumbline.FINE;
        }
    }

    private static void print(Trail trail, Optional<String> payload, boolean mayRead, Output output) {
        Sheet<Claim> claims = Sheet.of("Inboxes", CLAIMS, trail.claims());
        Sheet<Trail.Event> events = Sheet.of("History", EVENTS, trail.events());
        switch (output.format()) {
            case CSV -> output.rows(events);
            case JSON ->
                output.object(json -> {
                    json.writeStringField("key", trail.key().value());
                    json.writeStringField("payload", payload.orElse(null));
                    Output.field(json, "claims", claims);
                    Output.field(json, "events", events);
                });
            case TABLE -> {
                output.section(claims);
                output.section(events, "at group kind attempt actor error");
                trail.events().stream()
                        .map(Trail.Event::stackTrace)
                        .filter(Objects::nonNull)
                        .reduce((earlier, later) -> later)
                        .ifPresent(latest -> latest.lines().forEach(output::line));
                if (mayRead) {
                    output.line(payload.map(text -> "Payload: " + text).orElse("It has no payload."));
                } else {
                    output.line("Full errors and stack traces: " + Permission.READ_PAYLOADS.refusal());
                    output.line("Payload: " + Permission.READ_PAYLOADS.refusal());
                }
            }
        }
    }
}
