package dev.plumbline.app.outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plumbline.app.tables.WholeFile;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Problem;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Earlier readings of one table's counters, in a file of the home folder, since nothing may be written in a source. */
final class CounterReadings {
    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * A counter and the end of its log, from one snapshot.
     *
     * @param at in milliseconds since 1970, like the time of the oldest row that the log had then
     * @param log the sum of the log's rows from {@link #mark} on
     * @param unsettled how far one side may have been ahead of the other
     */
    record Reading(long at, long logStart, BigDecimal value, BigDecimal log, BigDecimal unsettled) {
        /** Early enough that a call which is logged after the reading, under the time when it began, still counts. */
        static Instant mark(Instant at) {
            return at.minus(Duration.ofHours(6));
        }

        Instant time() {
            return Instant.ofEpochMilli(at);
        }
    }

    private final Path file;

    /** The subject is whatever, if it changed, would make the readings meaningless. */
    CounterReadings(Home home, String subject) {
        file = home.path().resolve("readings-" + UUID.nameUUIDFromBytes(subject.getBytes(UTF_8)) + ".json");
    }

    Map<String, Reading> all() {
        try {
            return Files.exists(file)
                    ? JSON.readValue(file.toFile(), new TypeReference<Map<String, Reading>>() {})
                    : Map.of();
        } catch (IOException failure) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    "The readings in " + file + " cannot be read. Remove the file to start anew.",
                    failure);
        }
    }

    void add(Map<String, Reading> newer) {
        if (!newer.isEmpty()) {
            var readings = new TreeMap<>(all());
            readings.putAll(newer);
            WholeFile.write(file, out -> out.write(JSON.writeValueAsBytes(readings)));
        }
    }
}
