package dev.downstage.conformance;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The package rules of {@code docs/architecture.md}. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPackages(
              "dev.downstage.core",
              "dev.downstage.sql",
              "dev.downstage.planner",
              "dev.downstage.runtime",
              "dev.downstage.cli");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy("dev.downstage.core..")
        .layer("sql")
        .definedBy("dev.downstage.sql..")
        .layer("planner")
        .definedBy("dev.downstage.planner..")
        .layer("runtime")
        .definedBy("dev.downstage.runtime..")
        .layer("cli")
        .definedBy("dev.downstage.cli..")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("runtime")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("planner")
        .mayOnlyBeAccessedByLayers("runtime", "cli")
        .whereLayer("sql")
        .mayOnlyBeAccessedByLayers("planner", "runtime")
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycle() {
    slices().matching("dev.downstage.(*).(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheRuntimeKnowsJdbc() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.downstage.runtime..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.postgresql..", "org.mariadb..", "org.duckdb..")
        .check(PRODUCT);
  }

  @Test
  void compilingDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.downstage.core..", "dev.downstage.sql..", "dev.downstage.planner..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.nio\\.file\\.Files|java\\.io\\.File\\w*|java\\.net\\..*|java\\.nio\\.channels\\..*")
        .check(PRODUCT);
  }

  @Test
  void sharedCodeNeverAsksWhichDatabaseItHas() {
    // The registry of connectors names each one, and DuckDB is also the engine.
    Map.of("postgres", "org.postgresql..", "mariadb", "org.mariadb..")
        .forEach(
            (database, driver) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackage("dev.downstage.*." + database + "..")
                    .and()
                    .doNotHaveSimpleName("Connections")
                    .should()
                    .dependOnClassesThat(
                        resideInAnyPackage("dev.downstage.*." + database + "..", driver))
                    .check(PRODUCT));
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.downstage.sql.tree..",
            "dev.downstage.sql.writer..",
            "dev.downstage.sql.dialect..",
            "dev.downstage.runtime.connector..",
            "dev.downstage.*.postgres..",
            "dev.downstage.*.mariadb..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.downstage.*.duckdb..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.downstage.runtime.duckdb..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.duckdb..")
        .check(PRODUCT);
  }
}
