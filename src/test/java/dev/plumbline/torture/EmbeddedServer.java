package dev.plumbline.torture;

import dev.plumbline.app.workspace.Binaries;
import dev.plumbline.app.workspace.Cluster;
import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.PrivateServer;
import java.nio.file.Path;
import java.util.HashMap;

/** The server that the product ships. */
final class EmbeddedServer implements Server {

    private final Path folder;
    private final Cluster cluster;

    EmbeddedServer(Path folder) {
        var settings = new HashMap<>(SETTINGS);
        settings.put("scram_iterations", "16");
        this.folder = folder.resolve("server");
        this.cluster = new Cluster(Binaries.in(PrivateServer.programs()), this.folder, "postgres", settings);
        Runtime.getRuntime().addShutdownHook(new Thread(cluster::stop));
        start();
    }

    @Override
    public Endpoint owner() {
        return cluster.endpoint("plumbline");
    }

    @Override
    public void start() {
        cluster.start();
    }

    @Override
    public void stop() {
        cluster.stop();
    }

    @Override
    public void crash() {
        PrivateServer.kill(cluster.process().orElseThrow());
    }

    @Override
    public String log() {
        return Programs.read(folder.resolve("server.log"));
    }

    @Override
    public void close() {
        stop();
    }
}
