package dev.plumbline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    /** A package may import only those after it. */
    static final List<String> TOP_DOWN = List.of(
            "cli",
            "ui",
            "demo",
            "service",
            "incident",
            "outside",
            "importer",
            "export",
            "worker",
            "health",
            "dispute",
            "deadletter",
            "drift",
            "books",
            "projection",
            "ledger",
            "messaging",
            "audit",
            "workspace",
            "db");

    static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.plumbline");

    @Test
    void importsPointDownOnly() {
        assertThat(SOURCE.stream()
                        .map(JavaClass::getPackageName)
                        .filter(name -> !name.equals("dev.plumbline"))
                        .map(name -> name.split("\\.", -1)[2]))
                .isSubsetOf(TOP_DOWN);
        for (int level = 1; level < TOP_DOWN.size(); level++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(TOP_DOWN.get(level)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(TOP_DOWN.subList(0, level).toArray(String[]::new)))
                    .allowEmptyShould(true)
                    .check(SOURCE);
        }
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
                .resideInAnyPackage(packages("ui", "cli", "demo"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.plumbline\\.db\\.(Sql|Keyset|Row)|java\\.sql\\..*Statement|org\\.postgresql\\..*")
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
                .resideInAnyPackage(packages(
                        "worker",
                        "health",
                        "deadletter",
                        "drift",
                        "books",
                        "projection",
                        "ledger",
                        "messaging",
                        "audit",
                        "db"))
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
                .resideInAnyPackage(packages("workspace"))
                .check(SOURCE);
    }

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.plumbline." + name + "..").toArray(String[]::new);
    }
}
