package dev.plumbline.app.workspace;

import dev.plumbline.db.Problem;
import java.nio.charset.Charset;

/**
 * Text that passes between Java and the operating system: paths, arguments and variables. Java converts it with the
 * locale's character set, which under {@code LC_ALL=C} is ASCII, and replaces every other character.
 */
public final class SystemText {

    private static final Charset CHARSET = Charset.forName(System.getProperty("sun.jnu.encoding"));

    private SystemText() {}

    /** Returns text that came from the system, or fails if the conversion has damaged it. */
    public static String requireWhole(String what, String text) {
        return text.contains("\uFFFD") ? requirePassable(what, text) : text;
    }

    /** Returns text for another program, or fails if the conversion would damage it. The error does not quote it. */
    static String requirePassable(String what, String text) {
        if (!CHARSET.newEncoder().canEncode(text)) {
            throw Problem.badInput(what + " has a character that the system's character set, " + CHARSET + ", lacks. "
                    + (Platform.current() == Platform.WINDOWS
                            ? "Do without that character, or turn on UTF-8 in Windows' region settings."
                            : "Run Plumbline in a UTF-8 locale, as with LC_ALL=C.UTF-8."));
        }
        return text;
    }
}
