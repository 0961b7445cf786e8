package org.retigraph.pipeline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.plugin.Provider;
import org.retigraph.pipeline.stage.group.Response;

class ArchitectureTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.retigraph");

  @ParameterizedTest
  @CsvSource({"extractors,model", "extractors,pipeline", "model,extractors", "model,pipeline"})
  void theLibrariesStandAlone(String library, String other) {
    noClasses()
        .that()
        .resideInAPackage("org.retigraph." + library + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.retigraph." + other + "..")
        .check(ALL);
  }

  @Test
  void readingALabsFilesNeedsNoModel() {
    noClasses()
        .that()
        .resideInAPackage("org.retigraph.pipeline.input..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.retigraph.model..")
        .check(ALL);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.retigraph.(**)").should().beFreeOfCycles().check(ALL);
  }

  /** Each package may use only those after it. */
  @ParameterizedTest
  @CsvSource({
    "pipeline,cli study report tabular run saved experiment analysis stage cache simulate input"
        + " util",
    "pipeline.stage,explain atlas score train split balance group extract"
  })
  void packagesKeepTheirOrder(String parent, String order) {
    List<String> names = List.of(order.split(" "));
    String prefix = "org.retigraph." + parent + ".";
    assertThat(
            ALL.getPackage("org.retigraph." + parent).getSubpackages().stream()
                .map(JavaPackage::getRelativeName))
        .containsExactlyInAnyOrderElementsOf(names);
    for (int k = 1; k < names.size(); k++) {
      noClasses()
          .that()
          .resideInAPackage(prefix + names.get(k) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              names.stream().limit(k).map(name -> prefix + name + "..").toArray(String[]::new))
          .check(ALL);
    }
  }

  @Test
  void onlyLikelihoodsAndModelsAskWhichKindOfResponseTheyHave() {
    assertThat(ALL)
        .filteredOn(
            type ->
                type.getInstanceofChecks().stream()
                    .anyMatch(check -> check.getRawType().isAssignableTo(Response.class)))
        .extracting(JavaClass::getSimpleName)
        .containsExactlyInAnyOrder("Likelihood", "LabelChain", "RateChain", "RateReadout");
  }

  /** The packages that users and benchmarks call are left out. */
  @Test
  void aTypeIsPublicOnlyIfAnotherPackageNeedsIt() {
    assertThat(ALL.getPackage("org.retigraph.pipeline").getClassesInPackageTree())
        .filteredOn(
            type ->
                type.isTopLevelClass()
                    && !type.isArray()
                    && type.getModifiers().contains(JavaModifier.PUBLIC))
        .filteredOn(type -> !type.getPackageName().matches(".*\\.(cli|study|tabular|run|simulate)"))
        .filteredOn(type -> !type.isAssignableTo(Provider.class) && !reachableFromOutside(type))
        .isEmpty();
  }

  /** Another package uses it, or a public method takes or returns it. */
  private static boolean reachableFromOutside(JavaClass type) {
    return type.getDirectDependenciesToSelf().stream()
        .map(Dependency::getOriginClass)
        .filter(user -> !user.equals(type))
        .anyMatch(
            user ->
                !user.getPackageName().equals(type.getPackageName())
                    || user.getCodeUnits().stream()
                        .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                        .anyMatch(unit -> unit.getAllInvolvedRawTypes().contains(type)));
  }

  @Test
  void everyPackageOfThePipelineSaysWhatItIsFor() {
    Path sources = Recordings.root().resolve("pipeline/src/main/java");
    assertThat(ALL.getPackage("org.retigraph.pipeline").getSubpackagesInTree())
        .map(own -> sources.resolve(own.getName().replace('.', '/')).resolve("package-info.java"))
        .allMatch(Files::exists);
  }

  @Test
  void onlyTheCommandLineParsesAndPrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "..pipeline.cli..")
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(ALL);
  }

  @Test
  void onlyFetchTouchesTheNetworkAndNothingIsDeserialised() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..fetch..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.net\\.(http\\..*|.*Connection|.*Socket)")
        .check(ALL);
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveFullyQualifiedName("java.io.ObjectInputStream")
        .check(ALL);
  }

  @Test
  void explanationsNeverAskWhichExtractorRan() {
    noClasses()
        .that()
        .resideInAnyPackage("..explain..", "..atlas..", "..report..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..pixels..",
            "..dog..",
            "..sift..",
            "..sift3d..",
            "..slowfast..",
            "..soenet..",
            "..torchscript..",
            "..onnx..")
        .check(ALL);
  }
}
