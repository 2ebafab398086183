package dev.plumbline.ledger;

import dev.plumbline.messaging.Subscriber;
import java.util.List;
import java.util.Optional;

/**
 * A daily summary of usage. Plumbline keeps four; an outside source names its own.
 *
 * @hidden
 */
public record Summary(String name, Dimension dimension) {

    public static final Summary ACCOUNT = new Summary("account", Dimension.NONE);
    public static final Summary MODEL = new Summary("model", Dimension.MODEL);
    public static final Summary FEATURE = new Summary("feature", Dimension.FEATURE);
    public static final Summary API_KEY = new Summary("api_key", Dimension.API_KEY);
    public static final List<Summary> OWN = List.of(ACCOUNT, MODEL, FEATURE, API_KEY);

    private static final int BATCH_SIZE = 2_000;

    public static Summary own(String name) {
        return OWN.stream().filter(one -> one.name.equals(name)).findFirst().orElseThrow();
    }

    public static Optional<Summary> ofGroup(String group) {
        return OWN.stream().filter(one -> one.group().equals(group)).findFirst();
    }

    /** The name of both its table and its consumer group. */
    public String group() {
        return "daily_by_" + name;
    }

    /** Its consumer. The schema has subscribed it already. */
    public Subscriber subscriber() {
        return Subscriber.of(group(), List.of(Kind.USAGE.topic()), (connection, batch) -> {
                    try (var statement = connection.prepareStatement(
                            "SELECT plumbline.project(?::plumbline.projection, ?::text[])")) {
                        statement.setString(1, name);
                        statement.setObject(2, batch.keys().toArray(String[]::new));
                        statement.execute();
                    }
                })
                .withBatchSize(BATCH_SIZE);
    }

    /** For people: "By API key". */
    public String title() {
        return "By " + name.replace('_', ' ').replace("api key", "API key");
    }
}
