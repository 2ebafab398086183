package dev.plumbline.cli;

import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.MessageColumns;
import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.text.Payloads;
import dev.plumbline.db.Problem;
import dev.plumbline.messaging.MessageKey;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@CommandLine.Command(name = "show", description = "One message: its state in each group, its attempts and its payload.")
final class DeadLetterDetail implements Command {

    @Parameters(paramLabel = "KEY", description = "A message key, as `list` prints it.")
    private String key = "";

    @Override
    public int run(Context context) {
        print(context.session().get(Messages.class).detail(new MessageKey(key), null), context.output());
        return Plumbline.FINE;
    }

    private static void print(MessageDetail message, Output output) {
        Trail trail = message.trail().orElseThrow(() -> Problem.badInput("There is no message " + message.key() + "."));
        Sheet<Claim> claims = Sheet.of("Inboxes", MessageColumns.CLAIMS, trail.claims());
        Sheet<Trail.Event> events = Sheet.of("History", MessageColumns.EVENTS, trail.events());
        output.parts(
                events,
                json -> {
                    json.writeStringField("key", trail.key().value());
                    json.writeStringField("payload", message.payload().orElse(null));
                    json.writeStringField("original", message.original().orElse(null));
                    json.writeStringField("topic", trail.topic());
                    json.writeStringField("tenant", trail.tenant());
                    Output.field(json, "claims", claims);
                    Output.field(json, "events", events);
                },
                () -> {
                    output.section(claims, "group state attempts deliveries settledBy");
                    output.section(events, "at group kind attempt actor reason error");
                    trail.events().stream()
                            .map(Trail.Event::stackTrace)
                            .filter(Objects::nonNull)
                            .reduce((earlier, later) -> later)
                            .ifPresent(latest -> latest.lines().forEach(output::line));
                    message.payloadDenial()
                            .filter(why -> message.errorsHidden())
                            .ifPresent(why -> output.line("Full errors and stack traces: " + why));
                    output.line("Topic: " + Objects.requireNonNullElse(trail.topic(), "none") + ". Tenant: "
                            + Objects.requireNonNullElse(trail.tenant(), "none") + ".");
                    message.payloadDenial()
                            .or(message::payload)
                            .ifPresentOrElse(
                                    text -> printPayload("Payload", text, output),
                                    () -> output.line("It has no payload."));
                    message.original().ifPresent(text -> printPayload("Before it was edited", text, output));
                });
    }

    static void printPayload(String name, String payload, Output output) {
        List.of((name + ": " + Payloads.formatted(payload)).split("\n")).forEach(output::line);
    }
}
