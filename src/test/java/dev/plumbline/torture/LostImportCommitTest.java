package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.imports.ImportPlan;
import dev.plumbline.app.imports.ImportResult;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.torture.Proxy.Moment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A service login whose connection is cut around an import's commit hears what became of the import. */
class LostImportCommitTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    private final Proxy proxy = new Proxy(() -> Proxy.portOf(test.endpoint()));

    @AutoClose
    private final Database service = Database.open(proxy.to(test.login("plumbline_service")), Database.Use.COMMAND);

    private ImportPlan plan;

    @BeforeEach
    void writeAFile(@TempDir Path folder) throws IOException {
        plan = ImportPlan.of(Files.writeString(
                folder.resolve("usage.csv"), "account,time,amount,currency\nacme,2025-03-01,2,USD\n"));
    }

    private ImportResult importCutAt(Moment moment, Runnable effect) {
        var cut = proxy.cutAt("record_import(", moment, effect);
        try {
            return new Importer(service).run(plan, progress -> {});
        } finally {
            assertThat(cut).succeedsWithin(Duration.ofMinutes(1));
        }
    }

    @Test
    void anImportThatCommittedReportsItsResult() {
        ImportResult result = importCutAt(Moment.AFTER_COMMIT, () -> {});
        assertThat(result.id()).isOne();
        assertThat(result.rows().added()).isOne();
        assertThat(test.count("plumbline.ledger_entry")).isOne();
    }

    @Test
    void oneThatDidNotSaysThatNothingChanged() {
        assertThatThrownBy(() -> importCutAt(Moment.BEFORE_COMMIT, () -> {}))
                .hasMessageContaining("nothing was changed");
        assertThat(test.count("plumbline.ledger_entry")).isZero();
    }

    @Test
    void whileTheDatabaseStaysAwayNeitherIsClaimed() {
        var cancellation = new Cancellation();
        var unused = proxy.cutAt("record_import(", Moment.AFTER_COMMIT, proxy::goDown)
                .thenCompose(cut -> CompletableFuture.runAsync(cancellation::cancel));
        assertThatThrownBy(() -> cancellation.run(() -> new Importer(service).run(plan, progress -> {})))
                .hasMessageContaining("may have taken effect");
    }
}
