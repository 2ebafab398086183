package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class MetricsTest {

    @Test
    @SuppressWarnings("try") // The server is reached over HTTP.
    void aFailedScrapeIsLoggedWithItsCauseOncePerOutage() throws Exception {
        var log = new ListAppender<ILoggingEvent>();
        log.start();
        var logger = (Logger) LoggerFactory.getLogger(Metrics.class);
        logger.addAppender(log);
        try (var test = TestDatabase.migrated();
                var session = Fixtures.session(test.login("plumbline_service"));
                var metrics = new Metrics(Metrics.address("0"), session)) {
            URL url = URI.create(log.list.remove(0).getFormattedMessage().replace("Metrics are at ", ""))
                    .toURL();

            test.sql("ALTER SCHEMA plumbline RENAME TO away");
            assertThat(status(url)).isEqualTo(503);
            assertThat(status(url)).isEqualTo(503);
            test.sql("ALTER SCHEMA away RENAME TO plumbline");
            assertThat(status(url)).isEqualTo(200);

            assertThat(log.list)
                    .extracting(ILoggingEvent::getFormattedMessage)
                    .satisfiesExactly(
                            line -> assertThat(line).contains("scrape failed", "does not exist"),
                            line -> assertThat(line).isEqualTo("Metrics are served again"));
        } finally {
            logger.detachAppender(log);
        }
    }

    private static int status(URL url) throws Exception {
        return ((HttpURLConnection) url.openConnection()).getResponseCode();
    }
}
