package dev.plumbline.cli;

import dev.plumbline.app.messages.Activity;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "activity",
        description = "Show each consumer group's deliveries, failures and backlog over time.")
final class ActivityCommand implements Command {

    @Option(names = "--last", paramLabel = "PERIOD", description = "hour, day or week. Default: hour.")
    private Activity.Period period = Activity.Period.HOUR;

    @Option(names = "--group", paramLabel = "NAME", description = "Only this group, step by step.")
    private @Nullable String group;

    @Override
    public int run(Context context) {
        OwnMessages messages = context.session().get(OwnMessages.class);
        List<Activity> groups = group == null
                ? messages.activityByGroup(period)
                : List.of(
                        messages.activity(messages.queues().requireGroup(group).name(), period));
        Sheet<?> main = group == null ? Sheet.of("Activity", Activity.TOTALS, groups) : steps(groups.get(0));
        Output output = context.output();
        output.parts(
                main,
                json -> {
                    json.writeNumberField("stepSeconds", period.step().toSeconds());
                    json.writeArrayFieldStart("groups");
                    for (Activity activity : groups) {
                        json.writeStartObject();
                        Json.writeFields(Activity.TOTALS, activity, json);
                        Output.field(json, "steps", steps(activity));
                        json.writeEndObject();
                    }
                    json.writeEndArray();
                },
                () -> {
                    output.section(main);
                    output.line("Since " + groups.get(0).steps().get(0).start()
                            + ". A blank is unknown, because no worker recorded it.");
                });
        return Plumbline.FINE;
    }

    private static Sheet<Activity.Step> steps(Activity activity) {
        return Sheet.of("Activity", Activity.STEPS, activity.steps());
    }
}
