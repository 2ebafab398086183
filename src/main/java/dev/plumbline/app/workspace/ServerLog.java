package dev.plumbline.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads what an embedded server has logged. Lines are told apart by their SQLSTATE and severity, not their wording. */
record ServerLog(Path file) {

    /** The server's {@code log_line_prefix}. */
    static final String PREFIX = "%m [%p] %e ";

    private static final int TAIL = 100_000;
    private static final Pattern DISK_FULL = Pattern.compile(
            "^(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d)\\.\\d+ UTC \\[\\d+] 53100 ", Pattern.MULTILINE);

    String from(long offset) throws IOException {
        try (var log = Files.newInputStream(file)) {
            log.skipNBytes(offset);
            return new String(log.readAllBytes(), UTF_8);
        }
    }

    /** When the server last failed to write for lack of space. */
    Optional<Instant> lastFullDisk() throws IOException {
        return DISK_FULL
                .matcher(from(Math.max(0, Files.size(file) - TAIL)))
                .results()
                .reduce((earlier, later) -> later)
                .map(ServerLog::time);
    }

    private static Instant time(MatchResult line) {
        return Instant.parse(line.group(1) + "T" + line.group(2) + "Z");
    }

    /** The server's own reason for giving up, or else the first thing that the program printed. */
    static Optional<String> reason(String output) {
        return output.lines()
                .filter(line -> line.matches(".*(FATAL|PANIC|error):.*"))
                .map(line -> line.replaceFirst(".*(FATAL|PANIC):\\s*", ""))
                .findFirst()
                .or(() -> output.lines().filter(line -> !line.isBlank()).findFirst())
                .map(line -> line.strip().replaceFirst("\\.$", ""));
    }
}
