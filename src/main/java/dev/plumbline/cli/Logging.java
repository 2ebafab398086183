package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import dev.plumbline.app.tables.TextTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sets Logback up in code. A configuration file in the jar would also configure every service that embeds the core. */
public final class Logging {

    /**
     * Where a command's log goes.
     *
     * @param file null when the home cannot be written to
     */
    public record Plan(@Nullable Path file, boolean toTerminal, boolean verbose) {}

    private static final String TIME = "%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z', UTC} %-5level ";

    private final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    private final Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);

    private Logging() {}

    /** Drops Logback's default, which prints everything to standard output, and that of java.util.logging. */
    public static Logging silent() {
        var logging = new Logging();
        logging.context.reset();
        logging.root.setLevel(Level.INFO);
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        return logging;
    }

    public void start(Plan plan) {
        // Only Plumbline's own loggers get verbose: the pool's and the driver's would print connection settings.
        context.getLogger("dev.plumbline").setLevel(plan.verbose() ? Level.DEBUG : Level.INFO);
        List.of("com.zaxxer", "org.flywaydb")
                .forEach(library -> context.getLogger(library).setLevel(Level.WARN));
        // Kafka's client warns each second while its broker is away, and quotes settings. The worker logs what fails.
        context.getLogger("org.apache.kafka").setLevel(Level.OFF);
        if (plan.file() != null) {
            attach(root, rolling(plan.file()), TIME + ProcessHandle.current().pid() + " [%thread] %logger{0}: %msg%n");
        }
        if (plan.toTerminal() || plan.verbose()) {
            var terminal = new ConsoleAppender<ILoggingEvent>();
            terminal.setTarget("System.err");
            attach(context.getLogger("dev.plumbline"), terminal, TIME + (plan.verbose() ? "%msg%n" : "%msg%n%nopex"));
        }
    }

    private RollingFileAppender<ILoggingEvent> rolling(Path path) {
        var file = new RollingFileAppender<ILoggingEvent>();
        file.setFile(path.toString());
        // Logback's own policies read the path as a pattern, and fail on a home with % or brackets in its name.
        var older = new RollingPolicyBase() {
            @Override
            public String getActiveFileName() {
                return path.toString();
            }

            @Override
            public void rollover() {
                try {
                    Files.move(path, Path.of(path + ".1"), StandardCopyOption.REPLACE_EXISTING);
                } catch (IOException failure) {
                    throw new RolloverFailure("The log could not be set aside", failure);
                }
            }
        };
        var atTenMegabytes = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        atTenMegabytes.setContext(context);
        atTenMegabytes.start();
        file.setRollingPolicy(older);
        file.setTriggeringPolicy(atTenMegabytes);
        return file;
    }

    private void attach(Logger logger, OutputStreamAppender<ILoggingEvent> appender, String pattern) {
        // An error can quote a customer's text, and a log is read on a terminal.
        var layout = new PatternLayout() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return super.doLayout(event)
                        .lines()
                        .map(line -> TextTable.harmless(line) + System.lineSeparator())
                        .collect(Collectors.joining());
            }
        };
        layout.setContext(context);
        layout.setPattern(pattern);
        layout.start();
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setContext(context);
        encoder.setLayout(layout);
        encoder.setCharset(UTF_8);
        encoder.start();
        appender.setContext(context);
        appender.setEncoder(encoder);
        appender.start();
        logger.addAppender(appender);
    }
}
