package dev.plumbline.ui.audit;

import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.session;
import static dev.plumbline.testing.SameThread.background;
import static dev.plumbline.testing.SameThread.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AuditModelTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @Test
    void aFilterNarrowsRowsAndTotal() {
        append(test.database());
        try (Session session = session(test.login("plumbline_finance"))) {
            session.get(Timeline.class).addNote("acme", "SUP-1", "Called back");
            var model = new AuditModel(background(), session);
            model.action.set(AuditEntry.Action.NOTE);
            assertThat(value(model.totals).entries()).isOne();
            assertThat(model.rows().first(9)).extracting(AuditEntry::reason).containsExactly("Called back");

            model.account.set("birch");
            assertThat(value(model.totals).entries()).isZero();
        }
    }

    @Test
    void supportIsToldWhyItSeesNothing() {
        try (Session session = session(test.login("plumbline_support"))) {
            var model = new AuditModel(background(), session);
            assertThat(model.denial()).contains("This needs the plumbline_finance role.");
            assertThat(model.rows().first(9)).isEmpty();
            assertThat(model.totals.errorProperty().get()).isNull();
        }
    }
}
