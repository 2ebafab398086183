package dev.plumbline.kafka;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import org.slf4j.LoggerFactory;

/** All that any library logs while this is open, with its stack traces. */
final class Logged extends AppenderBase<ILoggingEvent> implements AutoCloseable {

    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final StringBuilder text = new StringBuilder();

    Logged() {
        start();
        root.addAppender(this);
    }

    @Override
    protected synchronized void append(ILoggingEvent event) {
        text.append(event.getFormattedMessage())
                .append(ThrowableProxyUtil.asString(event.getThrowableProxy()))
                .append('\n');
    }

    synchronized String text() {
        return text.toString();
    }

    @Override
    public void close() {
        root.detachAppender(this);
    }
}
