package dev.plumbline;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.plumbline.app.Session;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.SummarySource;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.worker.Worker;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    static final String[] LIBRARY = packages("db", "ledger", "messaging", "worker", "kafka", "internal");
    static final String[] INTERFACES = packages("cli", "ui");

    static final DescribedPredicate<JavaClass> REACHES_DATA = resideInAnyPackage(
                    "java.sql..", "javax.sql..", "org.jdbi..", "org.postgresql..")
            .or(JavaClass.Predicates.type(Database.class))
            .or(JavaClass.Predicates.type(Sql.class))
            .or(JavaClass.Predicates.type(Keyset.class))
            .or(assignableTo(SummarySource.class));

    static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.plumbline");

    @Test
    void theApplicationKnowsNoInterface() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("app"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(INTERFACES)
                .check(SOURCE);
    }

    @Test
    void onlyTheConsoleImportsJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("ui"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "org.controlsfx..", "atlantafx..")
                .check(SOURCE);
    }

    @Test
    void onlyThePackageKafkaNeedsKafkasClient() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("kafka"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..")
                .check(SOURCE);
        noClasses()
                .that()
                .resideInAnyPackage(packages("db", "ledger", "messaging", "worker", "internal"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("kafka"))
                .check(SOURCE);
    }

    @Test
    void theInterfacesHoldNoConnectionAndJudgeNoPermission() {
        noClasses()
                .that()
                .resideInAnyPackage(INTERFACES)
                .should()
                .dependOnClassesThat(REACHES_DATA.or(belongToAnyOf(Permission.class, Schema.class, Ledger.class)))
                .check(SOURCE);
    }

    /** Whatever they call that holds a connection is a use case, or the session that hands use cases out. */
    @Test
    void theInterfacesReachDataOnlyThroughUseCases() {
        DescribedPredicate<JavaClass> holdsAConnection = describe(
                "hold a connection",
                type -> type.getAllFields().stream().map(JavaField::getRawType).anyMatch(REACHES_DATA));
        noClasses()
                .that()
                .resideInAnyPackage(INTERFACES)
                .should()
                .accessTargetWhere(targetOwner(holdsAConnection
                        .and(not(assignableTo(UseCase.class)))
                        .and(not(belongToAnyOf(Session.class, Worker.class)))))
                .orShould()
                .callConstructorWhere(targetOwner(assignableTo(UseCase.class)))
                .orShould()
                .callMethod(Session.class, "database")
                .check(SOURCE);
    }

    @Test
    void viewModelsHoldNoNodes() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("ui"))
                .and()
                .haveSimpleNameEndingWith("Model")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx.scene..", "javafx.stage..", "javafx.fxml..")
                .allowEmptyShould(true)
                .check(SOURCE);
    }

    @Test
    void theCoreNeedsNothingThatALibraryUserLacks() {
        noClasses()
                .that()
                .resideInAnyPackage(LIBRARY)
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "java..",
                        "javax.sql..",
                        "",
                        "org.postgresql..",
                        "com.zaxxer..",
                        "org.jdbi..",
                        "org.flywaydb..",
                        "org.slf4j..",
                        "org.jspecify..",
                        "org.apache.kafka..",
                        "dev.plumbline..")
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("app", "cli", "ui"))
                .check(SOURCE);
    }

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.plumbline." + name + "..").toArray(String[]::new);
    }
}
