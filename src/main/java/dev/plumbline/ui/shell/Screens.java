package dev.plumbline.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.Session;
import dev.plumbline.app.answers.Answers;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.RebuildHistory;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.months.Months;
import dev.plumbline.app.outside.Counters;
import dev.plumbline.ui.account.AccountController;
import dev.plumbline.ui.accounts.AccountsController;
import dev.plumbline.ui.answers.AnswersController;
import dev.plumbline.ui.audit.AuditController;
import dev.plumbline.ui.cases.CasesController;
import dev.plumbline.ui.counters.CountersController;
import dev.plumbline.ui.deadletters.DeadLettersController;
import dev.plumbline.ui.drift.DriftController;
import dev.plumbline.ui.importing.ImportsController;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import dev.plumbline.ui.messages.MessagesController;
import dev.plumbline.ui.months.MonthsController;
import dev.plumbline.ui.overview.OverviewController;
import dev.plumbline.ui.overview.SourceOverviewController;
import dev.plumbline.ui.rebuild.RebuildsController;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.scene.Node;

/** Which screen shows which kind of place. Each is built at its first visit. */
final class Screens {

    /** A screen that has been built. */
    record Built<P extends Place>(Class<P> type, Screen<P> screen, Node view) {
        void show(Place place) {
            screen.show(type.cast(place));
        }
    }

    private final Map<Class<?>, Supplier<Built<?>>> makers = new HashMap<>();
    private final Map<Class<?>, Built<?>> built = new HashMap<>();

    /** The last opens the same database through another mapping, at a place. */
    Screens(Kit kit, Session session, BiConsumer<String, Place> reopen) {
        register(Place.Accounts.class, session.hasLedger(), () -> new AccountsController(kit, session));
        register(Place.Account.class, session.hasLedger(), () -> new AccountController(kit, session));
        register(Place.Answers.class, session.offers(Answers.class), () -> new AnswersController(kit, session));
        register(Place.Drift.class, session.hasLedger(), () -> new DriftController(kit, session));
        register(
                Place.Rebuilds.class, session.offers(RebuildHistory.class), () -> new RebuildsController(kit, session));
        register(Place.Overview.class, session.offers(Health.class), () -> new OverviewController(kit, session));
        register(
                Place.Overview.class,
                session.offers(SourceHealth.class),
                () -> new SourceOverviewController(kit, session, reopen));
        register(Place.Counters.class, session.offers(Counters.class), () -> new CountersController(kit, session));
        register(Place.Messages.class, session.offers(Messages.class), () -> new MessagesController(kit, session));
        register(
                Place.DeadLetters.class,
                session.offers(DeadLetters.class),
                () -> new DeadLettersController(kit, session));
        register(Place.Audit.class, session.offers(AuditLog.class), () -> new AuditController(kit, session));
        register(Place.Cases.class, session.offers(Cases.class), () -> new CasesController(kit, session));
        register(Place.Months.class, session.offers(Months.class), () -> new MonthsController(kit, session));
        register(Place.Imports.class, session.offers(Imports.class), () -> new ImportsController(kit, session));
    }

    private <P extends Place> void register(Class<P> type, boolean offered, Supplier<Screen<P>> maker) {
        if (offered) {
            makers.put(type, () -> {
                Screen<P> screen = maker.get();
                return new Built<>(type, screen, screen.view());
            });
        }
    }

    boolean has(Place place) {
        return makers.containsKey(place.getClass());
    }

    Built<?> of(Place place) {
        return built.computeIfAbsent(
                place.getClass(),
                type -> requireNonNull(makers.get(type), type.getName()).get());
    }
}
