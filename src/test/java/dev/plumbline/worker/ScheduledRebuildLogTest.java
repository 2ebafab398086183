package dev.plumbline.worker;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.TestDatabase;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class ScheduledRebuildLogTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @Test
    @SuppressWarnings("try") // The worker works by being open.
    void itCountsTheCellsThatADeadLetterChanged() throws Exception {
        deadLetter(
                test,
                Summary.MODEL,
                usage("a", ACME, DayRange.dayOf(test.database().now()), "1"));
        test.sql("UPDATE plumbline.rebuild_schedule SET next_due = now()");
        var said = new CompletableFuture<String>();
        var listener = new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent event) {
                if (event.getFormattedMessage().startsWith("Scheduled rebuild")) {
                    said.complete(event.getFormattedMessage());
                }
            }
        };
        var logger = (Logger) LoggerFactory.getLogger(Worker.class);
        listener.start();
        logger.addAppender(listener);
        try (var worker = Worker.start(test.database(), List.of())) {
            assertThat(said.get(1, TimeUnit.MINUTES)).endsWith("changed 1 cell");
        } finally {
            logger.detachAppender(listener);
        }
    }
}
