package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.util.RunLog;

/**
 * Opens experiments whose keys are written {@code KEY=VALUE}, with paths from the samples' folder.
 */
abstract class Opening {
  @TempDir Path folder;

  /** That of the last experiment that was opened. */
  RunLog log = new RunLog();

  static Experiment experiment(String... keys) {
    Map<String, String> all = new HashMap<>();
    for (String key : keys) {
      all.put(key.split("=", 2)[0], key.split("=", 2)[1]);
    }
    if (!all.containsKey("features")) {
      all.putAll(Map.of("extractor", "pixels", "pixels.window", "1"));
    }
    return Experiment.defaults().with(all, Samples.resource("stimuli"));
  }

  List<Stimulus> all(String... keys) {
    Experiment experiment = experiment(keys);
    Resources resources = experiment.workspace().resources();
    log = resources.log();
    return new Opener(resources).recording(experiment).recording().stimuli();
  }

  Stimulus open(String... keys) {
    return all(keys).get(0);
  }

  String refusal(String... keys) {
    InputException refusal = catchThrowableOfType(InputException.class, () -> all(keys));
    assertThat(refusal).isNotNull();
    return refusal.getMessage();
  }

  /** The first setting that a message advises. */
  static String advised(String message) {
    Matcher option = Pattern.compile("--set (?:'([^']+)'|(\\S+?)[.,;]?(?: |$))").matcher(message);
    assertThat(option.find()).as(message).isTrue();
    return option.group(1) != null ? option.group(1) : option.group(2);
  }

  static short[][][] counts(Stimulus stimulus) {
    return stimulus.spikes().orElseThrow().counts();
  }

  static List<float[]> frames(Stimulus stimulus) {
    List<float[]> frames = new ArrayList<>();
    try (FrameReader reader = stimulus.movie().orElseThrow().open()) {
      while (frames.size() < stimulus.frames()) {
        frames.add(reader.next().pixels());
      }
    }
    return frames;
  }

  /** The row, column, lag and sign of the strongest value of a cell's spike-triggered average. */
  static List<Integer> peak(Stimulus stimulus, int cell) {
    List<float[]> frames = frames(stimulus);
    short[] counts = counts(stimulus)[0][cell];
    int width = stimulus.movie().orElseThrow().size().width();
    double strongest = 0;
    List<Integer> peak = List.of();
    for (int lag = 0; lag < 8; lag++) {
      for (int pixel = 0; pixel < frames.get(0).length; pixel++) {
        double sum = 0;
        for (int t = lag; t < counts.length; t++) {
          sum += counts[t] * (frames.get(t - lag)[pixel] - 127.5);
        }
        if (Math.abs(sum) > strongest) {
          strongest = Math.abs(sum);
          peak = List.of(pixel / width, pixel % width, lag, (int) Math.signum(sum));
        }
      }
    }
    return peak;
  }

  /** The two cells of the simulated samples. */
  static void assertBothFields(Stimulus stimulus) {
    assertThat(peak(stimulus, 0)).containsExactly(2, 5, 3, 1);
    assertThat(peak(stimulus, 1)).containsExactly(5, 2, 4, -1);
  }
}
