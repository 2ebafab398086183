package dev.plumbline.app.workspace;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The live server process of a data directory, as its {@code postmaster.pid} describes it. */
record Postmaster(ProcessHandle process, String status) {

    private static final int STATUS_LINE = 7;

    static Path pidFile(Path data) {
        return data.resolve("postmaster.pid");
    }

    /**
     * Empty also when the file is stale: its process is gone, is a zombie, or is another program that reuses the id.
     */
    static Optional<Postmaster> of(Path data) throws IOException {
        List<String> lines;
        try {
            lines = Files.readAllLines(pidFile(data), StandardCharsets.ISO_8859_1);
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        }
        // A server in single-user mode writes its id negated.
        if (lines.isEmpty() || !lines.get(0).matches("-?\\d{1,10}")) {
            return Optional.empty();
        }
        boolean singleUser = lines.get(0).startsWith("-");
        String status = lines.size() > STATUS_LINE ? lines.get(STATUS_LINE).strip() : "";
        return ProcessHandle.of(Math.abs(Long.parseLong(lines.get(0))))
                .filter(process -> runs(process.info(), singleUser ? "postgres --single" : "-D " + data))
                .map(process -> new Postmaster(process, status));
    }

    boolean ready() {
        return status.equals("ready");
    }

    boolean stopping() {
        return status.equals("stopping");
    }

    private static boolean runs(ProcessHandle.Info process, String command) {
        // Windows does not tell a process's arguments.
        return Platform.current() == Platform.WINDOWS
                ? process.command().orElse("").endsWith("postgres.exe")
                : process.commandLine().orElse("").contains(command);
    }
}
