package dev.plumbline.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A webhook on loopback. Like a careless server, it repeats its own URL in whatever it answers. */
public final class Receiver implements AutoCloseable {

    public static final String SECRET = "s3cretT0ken";

    /** What it answers from now on. With 0 it hangs up instead. */
    public volatile int status = 200;

    public final AtomicInteger requests = new AtomicInteger();
    public final List<JsonNode> accepted = new CopyOnWriteArrayList<>();

    private final HttpServer server;

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                int answer = status;
                requests.incrementAndGet();
                JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
                if (answer == 200) {
                    accepted.add(body);
                }
                if (answer != 0) {
                    exchange.getResponseHeaders().set("Location", url() + "/moved");
                    exchange.sendResponseHeaders(answer, 0);
                    exchange.getResponseBody().write(url().getBytes(StandardCharsets.UTF_8));
                }
            }
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/services/" + SECRET;
    }

    /** As "appeared dead_letters", in the order of their arrival. */
    public List<String> events() {
        return accepted.stream()
                .map(body -> body.at("/plumbline/event").asText() + " "
                        + body.at("/plumbline/kind").asText())
                .toList();
    }

    public String text(int post) {
        return accepted.get(post).get("text").asText();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
