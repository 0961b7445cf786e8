package org.retigraph.pipeline.stage.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;

class TriggeredAveragesTest {
  private static final int FRAMES = 90;
  private static final int PIXELS = 6;

  private static Stimulus stimulus(List<Frame> frames, boolean loop, String rate) {
    return new Stimulus(
        "s",
        Use.BOTH,
        Rows.all(frames.size()),
        Optional.of(Movie.of(frames)),
        Optional.empty(),
        Optional.of(FrameRate.parse(rate)),
        loop,
        Optional.empty());
  }

  private static List<Frame> noise(int count, SplittableRandom random) {
    List<Frame> frames = new ArrayList<>();
    for (int t = 0; t < count; t++) {
      List<float[]> planes = List.of(new float[PIXELS], new float[PIXELS]);
      planes.forEach(
          plane -> IntStream.range(0, PIXELS).forEach(at -> plane[at] = random.nextInt(256)));
      frames.add(new Frame(3, 2, planes.get(0), planes));
    }
    return frames;
  }

  @ParameterizedTest
  @CsvSource({"false,20,10,1", "true,20,10,1", "false,64.1,33,1", "false,140,35,2"})
  void matchesASumOverSpikesThatStaysWithinEachStimulus(
      boolean loop, String rate, int lags, int step) {
    SplittableRandom random = new SplittableRandom(1);
    List<Frame> frames = noise(2 * FRAMES, random);
    double[] spikes =
        random.ints(2 * FRAMES, -1, 4).mapToDouble(n -> n < 0 ? Double.NaN : n).toArray();
    Recording recording =
        new Recording(
            List.of(
                stimulus(frames.subList(0, FRAMES), loop, rate),
                stimulus(frames.subList(FRAMES, 2 * FRAMES), loop, rate)));
    TriggeredAverage found = TriggeredAverages.of(recording, List.of(spikes)).get(0);
    assertThat(found.lags()).hasSize(lags).startsWith(0, step);

    int[] observed = IntStream.range(0, spikes.length).filter(t -> spikes[t] >= 0).toArray();
    double deviation = 256 / Math.sqrt(12);
    int next = 0;
    for (int plane : Rows.all(2)) {
      for (int lag : found.lags()) {
        for (int at : Rows.all(PIXELS)) {
          IntToDoubleFunction level = t -> frames.get(t).planes().get(plane)[at];
          double sum = 0;
          double total = 0;
          for (int t : observed) {
            if (loop || t % FRAMES >= lag) {
              sum +=
                  spikes[t] * level.applyAsDouble(t - t % FRAMES + Math.floorMod(t - lag, FRAMES));
              total += spikes[t];
            }
          }
          double expected =
              (sum / total - Arrays.stream(observed).mapToDouble(level).average().orElseThrow())
                  / deviation;
          // The sample's own deviation is within 2 % of that of its distribution.
          assertThat((double) found.values()[next++])
              .isCloseTo(expected, within(1e-4 + 0.02 * Math.abs(expected)));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {PIXELS, 1})
  void spikesThatIgnoreTheStimulusSeldomHaveAClearPeak(int changingPixels) {
    SplittableRandom random = new SplittableRandom(2);
    List<Frame> frames = noise(1000, random);
    frames.forEach(
        frame -> frame.planes().forEach(plane -> Arrays.fill(plane, changingPixels, PIXELS, 128)));
    Recording recording = new Recording(List.of(stimulus(frames, false, "30")));
    List<double[]> cells =
        Stream.generate(() -> random.ints(1000, 0, 2).asDoubleStream().toArray())
            .limit(100)
            .toList();
    assertThat(TriggeredAverages.of(recording, cells))
        .filteredOn(average -> average.standsOut(average.map().peak().value()))
        .hasSizeLessThan(3);
  }
}
