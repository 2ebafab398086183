package dev.plumbline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Maven artifact is the library and nothing else, and its API is the one that the manual lists. */
class LibraryJarIT {

    private static final Path CLASSES = Path.of("target/classes");

    @Test
    void theArtifactHoldsTheLibraryAlone() throws IOException {
        List<String> library = filesUnder(CLASSES).stream()
                .filter(name -> name.matches("dev/plumbline/(db|ledger|messaging|worker|kafka|internal)/.*"))
                .toList();
        assertThat(filesIn(System.getProperty("library.jar")))
                .filteredOn(name -> !name.matches("META-INF/(MANIFEST.MF|maven/.*)"))
                .contains("dev/plumbline/ledger/Ledger.class", "dev/plumbline/db/migration/V1__tables.sql")
                .containsExactlyInAnyOrderElementsOf(library);
    }

    @Test
    void theRunnableJarHoldsEverything() throws IOException {
        assertThat(filesUnder(CLASSES))
                .contains("dev/plumbline/Main.class")
                .isSubsetOf(filesIn("target/plumbline.jar").stream()
                        .filter(name -> name.startsWith("dev/plumbline/"))
                        .toList());
    }

    @Test
    void theJavadocBuildsAndShowsTheTypesThatTheManualLists(@TempDir Path folder) throws IOException {
        var said = new StringWriter();
        var out = new PrintWriter(said);
        int status = ToolProvider.findFirst("javadoc")
                .orElseThrow()
                .run(
                        out,
                        out,
                        "-quiet",
                        "-Werror",
                        "-Xdoclint:all,-missing",
                        "-encoding",
                        "UTF-8",
                        "-d",
                        folder.toString(),
                        "-sourcepath",
                        "src/main/java",
                        "-classpath",
                        System.getProperty("java.class.path"),
                        "dev.plumbline.db",
                        "dev.plumbline.ledger",
                        "dev.plumbline.messaging",
                        "dev.plumbline.worker");
        assertThat(status).as(said.toString()).isZero();

        List<String> listed = Files.readAllLines(Path.of("docs/library.md")).stream()
                .filter(line -> line.matches("\\| `(db|ledger|messaging|worker)` \\|.*"))
                .map(line -> line.replace("`", "").split(" \\| ", -1))
                .flatMap(cells -> Stream.of(cells[1].split(", ", -1))
                        .map(type -> "dev/plumbline/" + cells[0].substring(2) + "/" + type + ".html"))
                .toList();
        assertThat(filesUnder(folder))
                .filteredOn(name -> name.matches("dev/plumbline/\\w+/[A-Z]\\w+\\.html"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    private static List<String> filesUnder(Path folder) throws IOException {
        try (var files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .toList();
        }
    }

    private static List<String> filesIn(String jar) throws IOException {
        try (var zip = new ZipFile(jar)) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }
}
