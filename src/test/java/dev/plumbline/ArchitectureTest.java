package dev.plumbline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    static final String[] LIBRARY = packages("db", "ledger", "messaging", "worker", "internal");
    static final String[] INTERFACES = packages("cli", "ui");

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
    void theFacesHoldNoSql() {
        noClasses()
                .that()
                .resideInAnyPackage(INTERFACES)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.plumbline\\..*\\.(Sql|Keyset|Row)|java\\.sql\\..*Statement|org\\.postgresql\\..*")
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
