package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.split.replay.Clips;

class ChanceAdviceTest {
  @TempDir Path folder;

  @Test
  void aDefaultAtChanceNamesTheLocalPresetAndThatPresetDoesNot() {
    SplittableRandom random = new SplittableRandom(0);
    Experiment experiment =
        Recordings.experiment(
            List.of(
                "--movie",
                Recordings.npy(
                    folder.resolve("movie.npy"),
                    Clips.smooth(400, 256, 1, random).data,
                    400,
                    16,
                    16),
                "--spikes",
                Recordings.spikes(
                    folder, Recordings.driven(Clips.smooth(400, 1, 1, random), 1, 1, 0)),
                "--extractor",
                "sift",
                "--model",
                "ridge"));
    assertThat(Pipeline.run(experiment).resources().log().notes())
        .anyMatch(note -> note.contains("sift.preset=local"));
    assertThat(
            Pipeline.run(experiment.with("sift.preset", "local").with("sift.grid", "2"))
                .resources()
                .log()
                .notes())
        .noneMatch(note -> note.contains("sift.preset"));
  }

  @Test
  void featuresFromBeforeThePresetsFitTheDefaultAlone() {
    Function<Map<String, String>, Recipe> recipe =
        settings -> new Recipe(settings, Map.of(), false);
    Recipe earlier = recipe.apply(Map.of("extractor", "sift", "sift.keypoints", "2"));
    Function<String, Recipe> later =
        preset ->
            recipe.apply(
                Map.of(
                    "extractor",
                    "sift",
                    "sift.keypoints",
                    "2",
                    "sift.grid",
                    "6",
                    "sift.preset",
                    preset));
    assertThat(later.apply("default").differenceFrom(earlier)).isEmpty();
    assertThat(later.apply("local").differenceFrom(earlier)).contains("sift.preset");
  }
}
