package dev.plumbline.torture;

import java.nio.file.Path;

/** PgBouncer in transaction mode, with far fewer server connections than it has clients. */
final class PgBouncer implements AutoCloseable {

    private final int port = Programs.freePort();
    private final Process process;

    PgBouncer(Path folder, Server server) {
        Path users = Programs.write(folder.resolve("users.txt"), """
                "postgres" "%1$s"
                "service" "%1$s"
                "admin" "%1$s"
                """.formatted(Site.PASSWORD));
        Path settings = Programs.write(
                folder.resolve("pgbouncer.ini"), """
                [databases]
                plumbline = host=127.0.0.1 port=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %s
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                default_pool_size = 10
                server_round_robin = 1
                server_login_retry = 0.2
                max_client_conn = 200
                """.formatted(Proxy.portOf(server.owner()), port, users));
        Path log = Programs.write(folder.resolve("pgbouncer.log"), "");
        process = Programs.start(Programs.command(log, "pgbouncer", settings.toString()));
        Waits.until(
                "PgBouncer listens (see " + log + ")", () -> Programs.read(log).contains("process up"));
    }

    int port() {
        return port;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
