package dev.plumbline.projection;

import dev.plumbline.ledger.Kind;
import dev.plumbline.messaging.Subscriber;
import java.util.List;
import java.util.Optional;

/** A daily summary of usage. Plumbline keeps four; an outside source names its own. */
public record Projection(String name, Dimension dimension) {

    public static final Projection ACCOUNT = new Projection("account", Dimension.NONE);
    public static final Projection MODEL = new Projection("model", Dimension.MODEL);
    public static final Projection FEATURE = new Projection("feature", Dimension.FEATURE);
    public static final Projection API_KEY = new Projection("api_key", Dimension.API_KEY);
    public static final List<Projection> OWN = List.of(ACCOUNT, MODEL, FEATURE, API_KEY);

    private static final int BATCH_SIZE = 2_000;

    public static Projection own(String name) {
        return OWN.stream().filter(one -> one.name.equals(name)).findFirst().orElseThrow();
    }

    public static Optional<Projection> ofGroup(String group) {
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
