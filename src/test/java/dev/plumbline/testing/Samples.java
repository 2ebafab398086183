package dev.plumbline.testing;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** The small files under src/test/resources. */
public final class Samples {

    private Samples() {}

    public static Path path(String name) {
        try {
            return Path.of(Samples.class.getResource("/dev/plumbline/" + name).toURI());
        } catch (URISyntaxException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
