package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.plumbline.app.Session;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.RebuildHistory;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.FindingRecord;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Topic;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Threads;
import dev.plumbline.ledger.DayRange;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves Prometheus metrics. Each scrape reads the database, so every worker reports the same, current figures. */
final class Metrics implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);
    private static final Pattern ADDRESS = Pattern.compile("(?:(.+):)?(\\d{1,5})");

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(2, Threads.daemons("metrics"));
    private final Messages messages;
    private final RebuildHistory rebuilds;
    private final DriftRecord drift;
    private final FindingRecord findings;
    private final AtomicReference<Problem.@Nullable Kind> lastFailure = new AtomicReference<>();

    Metrics(InetSocketAddress address, Session session) {
        messages = session.get(Messages.class);
        rebuilds = session.get(RebuildHistory.class);
        drift = session.get(DriftRecord.class);
        findings = session.get(FindingRecord.class);
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException failure) {
            throw Problem.badInput("Metrics cannot be served on " + address.getHostString() + ":" + address.getPort()
                    + ": " + failure.getMessage() + ".");
        }
        server.createContext("/metrics", this::answer);
        server.setExecutor(threads);
        server.start();
        LOG.info(
                "Metrics are at http://{}:{}/metrics",
                address.getHostString(),
                server.getAddress().getPort());
    }

    /** Reads {@code [HOST:]PORT}. With no host, only this machine can scrape. */
    static InetSocketAddress address(String text) {
        Matcher address = ADDRESS.matcher(text);
        if (!address.matches() || Integer.parseInt(address.group(2)) > 65_535) {
            throw Problem.badInput("The metrics address must be a port, or a host and a port, such as 0.0.0.0:9464.");
        }
        return new InetSocketAddress(
                address.group(1) == null ? "127.0.0.1" : address.group(1), Integer.parseInt(address.group(2)));
    }

    private void answer(HttpExchange exchange) throws IOException {
        int status = 200;
        String text;
        try {
            text = scrape();
            if (lastFailure.getAndSet(null) != null) {
                LOG.info("Metrics are served again");
            }
        } catch (RuntimeException failure) {
            Problem problem = Problem.of(failure);
            // Once per outage, not once per scrape.
            if (lastFailure.getAndSet(problem.kind()) != problem.kind()) {
                LOG.warn("A metrics scrape failed: {}", problem.getMessage(), failure);
            }
            // Old figures, or zeros, would look healthy.
            status = 503;
            text = "The metrics could not be read. The worker's log has the reason.\n";
        }
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private String scrape() {
        Queues queues = messages.queues();
        var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        gauge(registry, "outbox.backlog", "Messages that wait for the relay", queues.unrelayed());
        gauge(
                registry,
                "oldest.age.seconds",
                "Age of the oldest open message",
                queues.oldestAge().orElse(Duration.ZERO).toSeconds());
        gauge(registry, "workers", "Live workers", queues.liveWorkers());
        for (Queues.Group group : queues.groups()) {
            gauge(registry, "inbox.backlog", "Messages waiting or retrying", group.open(), "group", group.name());
            gauge(registry, "dead.letters", "Messages given up on", group.dead(), "group", group.name());
            gauge(
                    registry,
                    "group.paused",
                    "1 while deliveries are paused",
                    group.paused() ? 1 : 0,
                    "group",
                    group.name());
        }
        for (Topic topic : queues.topics()) {
            gauge(
                    registry,
                    "topic.lag",
                    "Kafka records still to be read, as last measured",
                    topic.lag(),
                    "topic",
                    topic.topic());
            gauge(
                    registry,
                    "topic.lag.age.seconds",
                    "Age of that measurement",
                    Math.max(
                            0,
                            Duration.between(topic.measuredAt(), queues.asOf()).toSeconds()),
                    "topic",
                    topic.topic());
        }
        findings.results().forEach(result -> findings(registry, result));
        // Left out until every day has been checked, since a zero would look healthy.
        drift.checkedAt(DayRange.ALL_TIME).ifPresent(at -> {
            gauge(
                    registry,
                    "drift.outside.window",
                    "Unexplained differences that no scheduled rebuild reaches, and nobody has accepted",
                    drift.outsideWindow());
            gauge(
                    registry,
                    "drift.check.age.seconds",
                    "Age of the check that found them",
                    drift.age(at).toSeconds());
        });
        for (String rebuild : new String[] {"scheduled", "manual"}) {
            Counter.builder("plumbline.corrected.cells")
                    .description("Summary cells whose unexplained drift a rebuild corrected")
                    .tag("rebuild", rebuild)
                    .register(registry)
                    .increment((double) rebuilds.cellsCorrected(rebuild.equals("scheduled")));
        }
        return registry.scrape();
    }

    /** The kinds of a check that has never finished are left out, since a zero would look healthy. */
    private static void findings(MeterRegistry registry, FindingRecord.Result result) {
        gauge(
                registry,
                "finding.check.age.seconds",
                "Age of the check's last result",
                result.age().toSeconds(),
                "check",
                result.check().key());
        for (Finding.Kind kind : Finding.Kind.values()) {
            if (kind.check() == result.check()) {
                gauge(
                        registry,
                        "finding",
                        "1 while a finding of this kind is open",
                        result.open().contains(kind.key()) ? 1 : 0,
                        "kind",
                        kind.key(),
                        "severity",
                        kind.critical() ? "critical" : "warning");
            }
        }
    }

    private static void gauge(MeterRegistry registry, String name, String help, long value, String... tags) {
        Gauge.builder("plumbline." + name, () -> value)
                .description(help)
                .tags(tags)
                .register(registry);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }
}
