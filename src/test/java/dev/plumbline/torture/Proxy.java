package dev.plumbline.torture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.plumbline.db.Endpoint;
import dev.plumbline.internal.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;

/** The network between one client and the server, on loopback. It reads the SQL, so a fault can strike a chosen step. */
final class Proxy implements AutoCloseable {

    enum Moment {
        /** The server has just been given the statement. */
        DURING,
        /** The statement's transaction has asked to commit, and the server never hears it. */
        BEFORE_COMMIT,
        /** The transaction has committed, and the client never hears it. */
        AFTER_COMMIT
    }

    private record Trap(String sql, Moment moment, boolean cuts, Runnable effect, CompletableFuture<Boolean> sprung) {}

    private final IntSupplier target;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.daemons("proxy"));
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Trap> armed = new AtomicReference<>();
    private volatile boolean down;

    Proxy(IntSupplier target) {
        this.target = target;
        try {
            listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        threads.execute(this::listen);
    }

    static int portOf(Endpoint endpoint) {
        return URI.create(endpoint.url().substring("jdbc:".length())).getPort();
    }

    /** The same database and login, by way of this proxy. */
    Endpoint to(Endpoint direct) {
        String database = direct.url().substring(direct.url().lastIndexOf('/'));
        return new Endpoint("jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + database, direct.properties())
                .with("sslmode", "disable");
    }

    Endpoint as(String user) {
        return to(new Endpoint("/plumbline", Map.of()).as(user, Site.PASSWORD));
    }

    /** Has the effect at that moment of the next statement which holds this text, and cuts its connection. */
    CompletableFuture<Boolean> cutAt(String sql, Moment moment, Runnable effect) {
        return arm(new Trap(sql, moment, true, effect, new CompletableFuture<>()));
    }

    /** From that moment nothing passes on the statement's connection, and neither end is told. */
    CompletableFuture<Boolean> silenceAt(String sql, Moment moment) {
        return arm(new Trap(sql, moment, false, () -> {}, new CompletableFuture<>()));
    }

    private CompletableFuture<Boolean> arm(Trap trap) {
        armed.set(trap);
        return trap.sprung();
    }

    /** Leaves silent connections as they are, so that only the product can get over those. */
    void cutAll() {
        links.stream().filter(link -> !link.silent).forEach(Link::cut);
    }

    void goDown() {
        down = true;
        cutAll();
    }

    void comeUp() {
        down = false;
    }

    private void listen() {
        while (!listener.isClosed()) {
            Socket client = null;
            try {
                client = listener.accept();
                if (down) {
                    shut(client);
                } else {
                    var link = new Link(client, new Socket(InetAddress.getLoopbackAddress(), target.getAsInt()));
                    links.add(link);
                    threads.execute(link::carryRequests);
                    threads.execute(link::carryAnswers);
                }
            } catch (IOException serverIsDown) {
                if (client != null) {
                    shut(client);
                }
            }
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket server;
        private volatile boolean silent;
        private volatile Trap awaitingAnswer;

        Link(Socket client, Socket server) throws IOException {
            this.client = client;
            this.server = server;
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
        }

        void carryRequests() {
            byte[] buffer = new byte[65_536];
            Trap seen = null;
            try {
                for (int size; !silent && (size = client.getInputStream().read(buffer)) > 0; ) {
                    Trap trap = armed.get();
                    String text = trap == null ? "" : new String(buffer, 0, size, ISO_8859_1);
                    if (trap != null && text.contains(trap.sql())) {
                        seen = trap;
                    }
                    boolean due = trap != null
                            && trap.equals(seen)
                            && (trap.moment() == Moment.DURING || text.contains("\0COMMIT\0"))
                            && armed.compareAndSet(trap, null);
                    silent = due;
                    if (due && trap.moment() == Moment.AFTER_COMMIT) {
                        awaitingAnswer = trap;
                    }
                    if (!due || trap.moment() != Moment.BEFORE_COMMIT) {
                        server.getOutputStream().write(buffer, 0, size);
                    }
                    if (due && trap.moment() != Moment.AFTER_COMMIT) {
                        spring(trap);
                    }
                }
            } catch (IOException ended) {
                // One end has gone, which the other learns below.
            }
            if (!silent) {
                cut();
            }
        }

        void carryAnswers() {
            byte[] buffer = new byte[65_536];
            try {
                for (int size; (size = server.getInputStream().read(buffer)) > 0 && !silent; ) {
                    client.getOutputStream().write(buffer, 0, size);
                }
            } catch (IOException ended) {
                // One end has gone, which the other learns below.
            }
            if (awaitingAnswer != null) {
                spring(awaitingAnswer);
            } else if (!silent) {
                cut();
            }
        }

        private void spring(Trap trap) {
            trap.effect().run();
            if (trap.cuts()) {
                cut();
            }
            trap.sprung().complete(true);
        }

        void cut() {
            links.remove(this);
            shut(client);
            shut(server);
        }
    }

    private static void shut(Closeable socket) {
        try {
            socket.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        shut(listener);
        links.forEach(Link::cut);
        threads.shutdown();
    }
}
