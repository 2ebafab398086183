package dev.plumbline.app.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Kind;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/**
 * Where findings are posted, as Slack's incoming webhooks take them. Whoever has the URL can post there, so no part of
 * it leaves this class: a failure has no cause attached, and quotes nothing that the server said.
 */
public final class Webhook {

    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int LONGEST_TEXT = 1_500;
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    /** The places where a chat would see a mention, a URL, a host's name or a Markdown link. */
    private static final Pattern ACTIVE = Pattern.compile("(?<=@)|(?<=:)(?=\\S)|(?<=\\.)(?=\\p{L})|(?<=])(?=\\()");

    private static final String ZERO_WIDTH_SPACE = "\u200b";

    private final URL url;

    private Webhook(URL url) {
        this.url = url;
    }

    public static Webhook at(String text) {
        try {
            var uri = new URI(text.strip());
            if (uri.getHost() != null && uri.getUserInfo() == null && uri.getPort() <= 65_535) {
                if ("https".equalsIgnoreCase(uri.getScheme())
                        || ("http".equalsIgnoreCase(uri.getScheme())
                                && LOOPBACK.matcher(uri.getHost()).matches())) {
                    return new Webhook(URI.create(uri.toASCIIString()).toURL());
                }
                throw Problem.badInput(
                        "The webhook's URL must start with https://. Only this machine may take http://.");
            }
        } catch (URISyntaxException | MalformedURLException quotesTheUrl) {
            // Reported below, in words that do not.
        }
        throw Problem.badInput(
                "The webhook's URL is not valid. It must be one URL, as https://host/path, with no user name or space.");
    }

    /** Posts a sentence that says that it is a test. */
    public void test() {
        ObjectNode body = message(Finding.say("post.test"));
        body.putObject("plumbline").put("event", "test");
        post(body);
    }

    static ObjectNode message(String text) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("text", text)
                .put("mrkdwn", false)
                .put("unfurl_links", false);
    }

    /** Text that users had a hand in, as one line that mentions nobody and links nowhere. */
    static String plain(String text) {
        String line = text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+", " ");
        if (line.codePointCount(0, line.length()) > LONGEST_TEXT) {
            line = line.substring(0, line.offsetByCodePoints(0, LONGEST_TEXT)) + "…";
        }
        return ACTIVE.matcher(line)
                .replaceAll(ZERO_WIDTH_SPACE)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }

    void post(ObjectNode body) {
        int status;
        try {
            status = send(body.toString().getBytes(UTF_8));
        } catch (IOException | RuntimeException failure) {
            throw new WebhookFailure("The post to the webhook failed: " + reason(failure) + ".");
        }
        if (status / 100 != 2) {
            throw new WebhookFailure("The webhook answered HTTP " + status + "."
                    + (status / 100 == 3 ? " Plumbline follows no redirect, so give it the final URL." : ""));
        }
    }

    private int send(byte[] body) throws IOException {
        var connection = (HttpURLConnection) url.openConnection();
        try {
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setRequestProperty("Content-Type", "application/json; charset=utf-8");
            connection.setRequestProperty("User-Agent", "Plumbline");
            // Posts are rare, and a kept connection would often be stale.
            connection.setRequestProperty("Connection", "close");
            connection.setDoOutput(true);
            // Without this, the JDK silently sends a post again when the answer is lost.
            connection.setFixedLengthStreamingMode(body.length);
            try (var out = connection.getOutputStream()) {
                out.write(body);
            }
            return connection.getResponseCode();
        } catch (HttpRetryException wantsALogin) {
            return wantsALogin.responseCode();
        } finally {
            connection.disconnect();
        }
    }

    private static String reason(Exception failure) {
        if (failure instanceof UnknownHostException) {
            return "its host was not found";
        }
        if (failure instanceof SocketTimeoutException) {
            return "it did not answer within " + TIMEOUT_MILLIS / 1_000 + " seconds";
        }
        if (failure instanceof SSLException) {
            return "its certificate is not trusted, or it does not speak TLS";
        }
        return failure instanceof ConnectException
                ? "no connection could be made"
                : "the connection broke before it answered";
    }

    /** Its name is what staff see as a post's cause of failure. */
    private static final class WebhookFailure extends Problem {
        WebhookFailure(String message) {
            super(Kind.UNREACHABLE, message);
        }
    }
}
