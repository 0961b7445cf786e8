package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;

class DemoTest {
  @TempDir Path folder;

  /** A short, coarse stretch of the recording keeps this quick. */
  @Test
  void answersBothQuestionsFromOneSetOfFits() {
    Path out = folder.resolve("demo");
    List<String> quick =
        Stream.of(
                "protocol.frames=0:500",
                "protocol.folds=2",
                "pixels.size=6",
                "dog.grid=3",
                "rates.epochs=2")
            .flatMap(setting -> Stream.of("--set", setting))
            .toList();
    Cli.run("demo", quick, "--no-cache", "--out", out).succeeded();
    assertThat(Recordings.rows(out.resolve("scores.csv")))
        .filteredOn(row -> !row.get("features").isEmpty())
        .extracting(row -> row.get("target") + " " + row.get("features") + " " + row.get("model"))
        .containsExactly("any dog bglr", "any pixels anchor");
    assertThat(out.resolve("report.html"))
        .content()
        .contains(
            "firing rate. In a test on new pictures, ",
            "The better of the 2 models",
            "recording is simulated",
            "id=\"card\"")
        .doesNotContainPattern("(src|href)=\"(?!data:|#)");
    assertThat(out.resolve("atlas/report.html")).exists();
    assertThat(Recordings.rows(out.resolve("atlas/cells.csv"))).hasSize(10);
    assertThat(out.resolve("atlas/provenance.json")).content().contains(" fits, 2", "; models, 3");

    // Each folder's experiment file says what was run, from where the folder now lies.
    for (Path result : List.of(out, out.resolve("atlas"))) {
      Experiment again =
          ExperimentFile.read(result.resolve("experiment.yaml")).applyTo(Experiment.defaults());
      assertThat(again.files()).isNotEmpty().allMatch(Files::exists);
      assertThat(again.pairs("anchor", "pixels")).isTrue();
      assertThat(again.featureSets()).hasSize(result.equals(out) ? 2 : 1);
    }
  }
}
