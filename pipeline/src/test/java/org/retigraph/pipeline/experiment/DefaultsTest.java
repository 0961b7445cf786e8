package org.retigraph.pipeline.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.stage.group.Grouping;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.Target;

class DefaultsTest {
  private static final List<String> KEYS =
      List.of(
          "model", "extractor", "pixels.window", "pixels.size", "movie.colour", "protocol.folds");

  /** A target that wants defaults of its own. */
  public static final class Wanting extends PluginTest.Named implements Grouping {
    @Override
    public List<Target> targets(SpikeRaster spikes, Request request) {
      return List.of(Target.fixed("first", spikes.anyOf(0)));
    }

    @Override
    public Map<String, String> defaults() {
      return Map.of("model", "ridge", "protocol.draws", "7");
    }
  }

  private static String text(Experiment experiment, String key) {
    return experiment.settings().text(key, Path::toString);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "seed=1 | bglr dog 6 16 auto 10",
        "target=rates | anchor pixels 1 512 keep 5",
        "target=rates target=any | bglr dog 6 16 auto 10",
        "protocol.folds=10 pixels.size=16 target=rates | anchor pixels 1 16 keep 10",
        "model=glm | glm pixels 1 512 auto 10",
        "model=glm extractor=dog | glm dog 1 512 auto 10",
        "model=glm model=ridge | ridge dog 6 16 auto 10",
        "model=glm,ridge | glm,ridge auto 1 512 auto 10",
        "model=glm,ridge extractor=pixels | glm,ridge pixels 6 16 auto 10",
        "extractor=sift model=glm,ridge extractor=auto | glm,ridge auto 1 512 auto 10",
        "target=rates model=none | none dog 6 16 keep 5"
      })
  void theTargetAndTheModelsFillInWhatWasNotChosen(String choices, String expected) {
    Experiment experiment = Experiment.defaults();
    for (String choice : choices.split(" ", -1)) {
      experiment = experiment.with(choice.split("=", 2)[0], choice.split("=", 2)[1]);
    }
    Experiment chosen = experiment;
    assertThat(KEYS).map(key -> text(chosen, key)).containsExactly(expected.split(" "));
  }

  @Test
  void aPluginsDefaultsComeAndGoWithIt() {
    Experiment plain = Experiment.defaults(Workspace.standard().withPlugin(Wanting.class));
    Experiment wanting = plain.with("target", new Wanting().name());
    assertThat(wanting.design().models()).containsExactly("ridge");
    assertThat(text(wanting, "protocol.draws")).isEqualTo("7");
    assertThat(wanting.without("target")).isEqualTo(plain);
  }

  @Test
  void workThatTrainsNothingNamesNoModelAndARunNeedsOne() {
    Experiment experiment = Experiment.defaults().with("model", Design.NONE);
    assertThat(experiment.options(Path::toString)).doesNotContainKeys("model", "target");
    assertThat(experiment.with("target", "each").options(Path::toString)).containsKey("target");
    assertThatThrownBy(() -> Pipeline.run(experiment))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("--model");
    assertThatThrownBy(() -> experiment.with("model", "none,ridge"))
        .isInstanceOf(InputException.class);
  }
}
