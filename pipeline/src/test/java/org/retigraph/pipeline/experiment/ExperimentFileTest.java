package org.retigraph.pipeline.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.fetch.Published;
import org.retigraph.pipeline.util.io.Folders;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Group;

class ExperimentFileTest {
  @TempDir Path folder;

  private Experiment read(String yaml) throws IOException {
    return ExperimentFile.read(Files.writeString(folder.resolve("e.yaml"), yaml))
        .applyTo(Experiment.defaults());
  }

  @Test
  void listsNestingAndWindowsHabitsMeanTheSameAsThePlainForm() throws IOException {
    Experiment plain =
        read(
"""
movie: m.mat:stim
movie-axes: x,y,time
rate: 59.7145
model: bglr,ridge
set:
  pixels.window: 4
""");
    Experiment loose =
        read(
            "\ufeff"
                +
"""
# notes

movie: "m.mat:stim"
movie-axes: [x, y, time]
rate: 59.7145
model:
  - bglr
  - ridge
protocol: Blocked
pixels:
  window: 4.0
set:
"""
                    .replace("\n", "\r\n"));
    assertThat(loose.settings()).isEqualTo(plain.settings());
    assertThat(plain.inputs().movie())
        .contains(new Source(folder.resolve("m.mat"), Optional.of("stim")));
    assertThat(plain.inputs().rate()).contains(new FrameRate(597145, 10000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "extracter: dog|Did you mean 'extractor'",
        "seed: 1\\nseed: 2|line 2",
        "version: 2|newer Retigraph",
        "loop: maybe|true, false",
        "just words|not an experiment file",
        "set: 3|indented",
        "model: [a|not valid YAML"
      })
  void mistakesAreExplained(String yaml, String message) {
    assertThatThrownBy(() -> read(yaml.replace("\\n", "\n")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void everySettingAndAnOddPathSurviveWritingAndReading() throws IOException {
    Experiment experiment =
        Experiment.defaults()
            .with("spikes", folder.resolve("a #b: 'c'/no.mat") + ":1e3")
            .with("bglr.mu", "1e-9")
            .with("seed", Long.toString(Long.MIN_VALUE))
            .with("target", "cells:007,3")
            .with("protocol.frames", "10:59")
            .with("classes", "0,1");
    List<Group> groups =
        experiment.settings().groups().stream().filter(group -> !group.prefix().isEmpty()).toList();
    assertThat(read(ExperimentFile.format(experiment, groups, Map.of(), folder)).settings())
        .isEqualTo(experiment.settings());
  }

  static List<Path> recipes() throws IOException {
    return Folders.files(Recordings.root().resolve("assets/recipes"));
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void everyRecipeIsValidAndNeedsOnlyWhatFetchBrings(Path recipe) {
    ExperimentFile file = ExperimentFile.read(recipe);
    Experiment experiment = file.applyTo(Experiment.defaults());
    file.vary()
        .forEach(
            (key, values) ->
                values.forEach(
                    value ->
                        assertThat(experiment.with(key, value).settings().text(key, Path::toString))
                            .isEqualTo(value)));
    assertThat(experiment.files())
        .isNotEmpty()
        .isSubsetOf(
            Published.ALL.stream()
                .flatMap(known -> known.files().stream())
                .map(download -> experiment.workspace().downloads().resolve(download.fileName()))
                .toList());
  }
}
