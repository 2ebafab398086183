package dev.plumbline.torture;

import dev.plumbline.db.Endpoint;
import java.util.Map;

/** A PostgreSQL server that belongs to one run. It keeps its port across restarts. */
interface Server extends AutoCloseable {

    /** Durable, and otherwise as unlike the JVMs and the product's assumptions as a real server may be. */
    Map<String, String> SETTINGS = Map.of(
            "fsync", "on",
            "timezone", "America/St_Johns",
            "datestyle", "SQL, DMY",
            "default_transaction_isolation", "repeatable read",
            "shared_buffers", "256MB",
            "max_connections", "200",
            // Keeps the replay after a crash short, and has some crashes fall inside a checkpoint.
            "max_wal_size", "128MB");

    /** The superuser's way in. */
    Endpoint owner();

    void start();

    void stop();

    void crash();

    String log();

    @Override
    void close();
}
