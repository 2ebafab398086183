package dev.plumbline.kafka;

import dev.plumbline.db.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.security.JaasContext;

/** Refuses the properties with which a record could be lost, or a password could reach a log. */
final class ClientProperties {

    private record Rule(String key, String allowed, String otherwise) {}

    private static final String TEXT = "(.*\\.(String|ByteArray)(Des|S)erializer)?";
    private static final List<Rule> RULES = List.of(
            new Rule("enable.auto.commit", "false", "an offset is committed only after the database has its record"),
            new Rule("auto.offset.reset", "earliest", "records that are in the topic already would not be billed"),
            new Rule("isolation.level", "read_committed", "records of aborted transactions would be billed"),
            new Rule("acks", "all|-1", "a message counts as published only when every replica has it"),
            new Rule("transactional.id", "", "all workers publish at once, without transactions"),
            new Rule("partitioner.ignore.keys", "false", "an account's messages belong in one partition"),
            new Rule("value.deserializer", TEXT, "Plumbline reads a record's value as UTF-8 text"),
            new Rule("value.serializer", TEXT, "Plumbline writes a record's value as UTF-8 text"));

    /** Kafka logs the keys that it does not know, and the values of those that are not secret. */
    private static final Pattern KEY = Pattern.compile("acks|retries|[a-z][a-z0-9_-]*(\\.[\\w-]+)+");

    private static final Pattern SECRET_KEY = Pattern.compile("(?i)password|secret|token|jaas|user\\.info|\\.key$");
    private static final Pattern LOGIN = Pattern.compile("(?i)password\\s*[=:]|LoginModule\\s");

    private ClientProperties() {}

    /** The properties that Kafka's clients get. No error quotes a line of them. */
    static Map<String, Object> checked(Properties given) {
        var properties = new HashMap<String, String>();
        given.stringPropertyNames().forEach(key -> properties.put(key, given.getProperty(key)));
        given.forEach((key, value) ->
                properties.put(key.toString(), value instanceof Class<?> type ? type.getName() : text(value)));

        properties.forEach(ClientProperties::checkLine);
        if (properties.getOrDefault("bootstrap.servers", "").isBlank()) {
            throw Problem.badInput("Kafka's properties need bootstrap.servers, such as localhost:9092.");
        }
        if (properties.getOrDefault("bootstrap.servers", "").contains("@")) {
            throw Problem.badInput("bootstrap.servers takes only hosts and ports. A login goes in sasl.jaas.config.");
        }
        for (Rule rule : RULES) {
            String value = properties.remove(rule.key());
            if (value != null && !value.strip().matches("(?i)" + rule.allowed())) {
                throw Problem.badInput("Remove " + rule.key() + " from Kafka's properties: " + rule.otherwise() + ".");
            }
        }
        var checked = Map.<String, Object>copyOf(properties);
        checkLogin(checked);
        return checked;
    }

    private static String text(Object value) {
        return value instanceof List<?> list
                ? String.join(",", list.stream().map(String::valueOf).toList())
                : value.toString();
    }

    private static void checkLine(String key, String value) {
        if (!KEY.matcher(key).matches()) {
            throw Problem.badInput("A line of Kafka's properties does not start with a property's name. If a value"
                    + " goes on in the next line, end its line with a backslash.");
        }
        if (!SECRET_KEY.matcher(key).find() && LOGIN.matcher(value).find()) {
            throw Problem.badInput("The value of " + key + " holds a login, which belongs in sasl.jaas.config."
                    + " Check that its line does not end with a backslash.");
        }
    }

    /** Kafka's own errors for a malformed login quote the words of it, so none of them is passed on. */
    private static void checkLogin(Map<String, Object> properties) {
        AdminClientConfig config;
        try {
            config = new AdminClientConfig(properties);
        } catch (KafkaException refused) {
            throw Problem.badInput("Kafka refuses its properties: " + Clients.reason(refused));
        }
        if (!config.getString("security.protocol").regionMatches(true, 0, "SASL", 0, 4)) {
            return;
        }
        try {
            JaasContext.loadClientContext(config.values());
        } catch (RuntimeException malformed) {
            throw Problem.badInput("sasl.jaas.config is missing or malformed. Write it as: org.apache.kafka.common"
                    + ".security.plain.PlainLoginModule required username=\"NAME\" password=\"PASSWORD\";");
        }
    }
}
