package dev.plumbline.torture;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The short run: each fault once, with nothing installed. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It kills with SIGKILL")
class TortureIT {

    @Test
    void staysExactThroughEveryFault(@TempDir Path folder) throws Exception {
        var settings = new Torture.Settings(Long.getLong("torture.seed", 1), 20, Duration.ofSeconds(2));
        try (var server = new EmbeddedServer(folder);
                var torture = new Torture("short", settings, server, Proxy.portOf(server.owner()))) {
            torture.injectFaults(0);
            torture.finishAndCheck();
        }
    }
}
