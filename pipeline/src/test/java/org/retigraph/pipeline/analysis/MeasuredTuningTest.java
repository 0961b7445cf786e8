package org.retigraph.pipeline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.spikes.TrialSpikes;
import org.retigraph.pipeline.input.spikes.TrialSpikes.Trial;

class MeasuredTuningTest {
  private static final String EIGHT = "0 45 90 135 180 225 270 315";

  private final Resources resources = Workspace.standard().resources();

  /** Simulated Poisson cells in five repeats of 1 to 2 s, with a rate for each value. */
  private static TrialSpikes poisson(
      String column, String values, int cells, IntToDoubleFunction rate) {
    SplittableRandom random = new SplittableRandom(1);
    List<String> names = List.of(values.split(" "));
    List<Trial> trials = new ArrayList<>();
    for (int k = 0; k < 5 * names.size(); k++) {
      double hertz = rate.applyAsDouble(k % names.size());
      double length = random.nextDouble(1, 2);
      double[][] times = new double[cells][];
      Arrays.setAll(
          times,
          cell ->
              DoubleStream.iterate(0, t -> t < length, t -> t + random.nextExponential() / hertz)
                  .skip(1)
                  .toArray());
      trials.add(new Trial(k % names.size(), length, times, new BitSet()));
    }
    return new TrialSpikes(
        IntStream.range(0, cells).mapToObj(Integer::toString).toList(), column, names, trials);
  }

  @Test
  void aCosineHasHalfItsDepthAsItsIndex() {
    TrialSpikes spikes =
        poisson(
            "direction", EIGHT, 1, k -> 400 * (1 + 0.8 * Math.cos(Math.toRadians(45 * k - 300))));
    MeasuredTuning.Cell cell = MeasuredTuning.of(spikes, 0, resources).cells().get(0);
    assertThat(cell.directionIndex()).isCloseTo(0.4, within(0.02));
    assertThat(cell.preferredDirection()).isCloseTo(300, within(3.0));
    assertThat(cell.orientationIndex()).isLessThan(0.02);
    assertThat(cell.directionP()).isEqualTo(0.0005);
  }

  @Test
  void untunedCellsHaveChancePValuesQualityAndCoverage() {
    TrialSpikes spikes = poisson("direction", EIGHT, 200, k -> 20);
    List<MeasuredTuning.Cell> cells = MeasuredTuning.of(spikes, 0, resources).cells();
    assertThat(cells.stream().filter(cell -> cell.directionP() < 0.1).count()).isBetween(8L, 32L);
    assertThat(
            cells.stream().mapToDouble(MeasuredTuning.Cell::qualityIndex).average().orElseThrow())
        .isCloseTo(0.2, within(0.01));
    assertThat(
            cells.stream()
                .flatMap(cell -> cell.rates().stream())
                .filter(rate -> rate.low() < 20 && rate.high() > 20)
                .count())
        .isBetween(1490L, 1550L);
  }

  @Test
  void aRareValueDoesNotRaiseTheQualityOfNoise() {
    TrialSpikes all = poisson("direction", EIGHT + " blank", 1, k -> 20);
    List<Trial> trials =
        IntStream.range(0, all.trials().size())
            .filter(k -> k % 9 < 8 || k < 18)
            .mapToObj(all.trials()::get)
            .toList();

    MeasuredTuning.Cell cell =
        MeasuredTuning.of(
                new TrialSpikes(all.cells(), "direction", all.values(), trials), 0, resources)
            .cells()
            .get(0);

    assertThat(cell.qualityRepeats()).isEqualTo(5);
    assertThat(cell.qualityIndex()).isCloseTo(0.2, within(0.05));
  }

  @Test
  void manyBlanksDoNotCrowdOutTheStimulus() {
    TrialSpikes all = poisson("kind", "flash blank", 1, k -> 20);
    List<Trial> trials = new ArrayList<>(all.trials());
    all.trials().stream().filter(trial -> trial.value() == 1).forEach(trials::add);
    TrialSpikes spikes = new TrialSpikes(all.cells(), "kind", all.values(), trials);

    assertThat(MeasuredTuning.of(spikes, 0, resources).cells().get(0).qualityRepeats())
        .isEqualTo(5);
  }

  @Test
  void theSeedSettlesTheShuffles() {
    TrialSpikes spikes = poisson("direction", EIGHT, 4, k -> 20);
    assertThat(MeasuredTuning.of(spikes, 1, resources).cells())
        .isEqualTo(MeasuredTuning.of(spikes, 1, resources).cells())
        .isNotEqualTo(MeasuredTuning.of(spikes, 2, resources).cells());
  }

  @ParameterizedTest
  @CsvSource({
    "direction, -90 0 90 180 blank, true, true",
    "Angle (deg), 0 90 180 270 360, true, true",
    "dir_rad, 0 1.571 3.142 4.712, true, true",
    "direction, 0 1.571 3.142 4.712, false, false",
    "direction, 1 2 3 4 5 6 7 8, false, false",
    "direction, 0 180, true, false",
    "direction, 0 120 240, true, false",
    "direction, left right, false, false",
    "orientation, 0 45 90 135, false, true",
    "rectangle_width, 0 90 180 270, false, false",
    "radius, 0 90 180 270, false, false"
  })
  void indicesNeedAnglesThatGoRound(
      String column, String values, boolean direction, boolean orientation) {
    MeasuredTuning.Cell cell =
        MeasuredTuning.of(poisson(column, values, 1, k -> 20), 0, resources).cells().get(0);
    assertThat(Double.isFinite(cell.directionIndex())).isEqualTo(direction);
    assertThat(Double.isFinite(cell.directionP())).isEqualTo(direction);
    assertThat(Double.isFinite(cell.orientationIndex())).isEqualTo(orientation);
    assertThat(resources.log().notes().stream().anyMatch(note -> note.contains("evenly")))
        .isEqualTo(!column.startsWith("r") && !(direction && orientation));
  }

  @Test
  void trialsCountOnlyWhileTheyLastAndWereObserved() {
    double[][] times = {{0.1, 0.6}};
    List<Trial> trials =
        List.of(
            new Trial(0, 1, times, new BitSet()),
            new Trial(0, 2, new double[][] {{0.1, 0.6, 1.7}}, new BitSet()),
            new Trial(0, 1, new double[1][0], BitSet.valueOf(new long[] {1})));
    MeasuredTuning tuning =
        MeasuredTuning.of(
            new TrialSpikes(List.of("a"), "size", List.of("1"), trials), 0, resources);
    assertThat(tuning.psth(0, 0, 0.5)).containsExactly(2, 2, 0, 2);
    assertThat(tuning.cells().get(0).rates().get(0).value()).isEqualTo(1.75);
    assertThat(tuning.cells().get(0).qualityIndex()).isCloseTo(1, within(1e-12));
  }
}
