package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class ArtifactTest {

    @Test
    void bringsNeitherJavaFxNorTheEmbeddedServerNorALogger() {
        List<String> files = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(path -> path.endsWith(".jar"))
                .flatMap(ArtifactTest::filesIn)
                .toList();
        assertTrue(files.contains("dev/plumbline/ledger/Ledger.class"));
        assertEquals(
                List.of(),
                files.stream()
                        .filter(name -> name.matches("(javafx|picocli|ch/qos)/.*|postgres-.*\\.txz|logback.*\\.xml"))
                        .limit(10)
                        .toList());
    }

    @Test
    void theManualShowsTheCodeThatIsCompiled() throws IOException {
        String code = Files.readString(Path.of("src/main/java/example/Billing.java"));
        assertTrue(
                Files.readString(Path.of("../library.md")).contains("```java\n" + code + "```\n"),
                "docs/library.md must hold Billing.java, letter for letter.");
    }

    private static Stream<String> filesIn(String jar) {
        try (var zip = new ZipFile(jar)) {
            return zip.stream().map(ZipEntry::getName).toList().stream();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
