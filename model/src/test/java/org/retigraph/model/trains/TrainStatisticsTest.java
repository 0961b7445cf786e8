package org.retigraph.model.trains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two frames of two bins; each frame is one window. */
class TrainStatisticsTest {
  private static final Bins BINS = new Bins(2, 50);
  private static final float[][] RATES = {{1, 1}, {1, 1}, {0, 0}};

  private static Stretch trial(int[] first, int[] second) {
    return Stretch.observed(RATES, new int[][] {first, second, {}});
  }

  private final Stretch busy = trial(new int[] {0, 1, 3}, new int[] {1, 2});
  private final Stretch quiet = trial(new int[] {2}, new int[] {3});

  @Test
  void noiseIsTakenAboutTheMeanOfTheTrials() {
    TrainStatistics statistics = new TrainStatistics(BINS, List.of(busy, quiet));
    assertThat(statistics.fano(0)).isCloseTo(1, within(1e-6));
    assertThat(statistics.fano(1)).isCloseTo(1 / 3.0, within(1e-6));
    assertThat(statistics.correlation(0, 1)).isCloseTo(1, within(1e-6));
    assertThat(statistics.fano(2)).isNaN();
    assertThat(statistics.correlation(0, 2)).isNaN();
  }

  @Test
  void oneTrialIsSetAgainstItsRates() {
    TrainStatistics statistics = new TrainStatistics(BINS, List.of(busy));
    assertThat(statistics.fano(0)).isCloseTo(1 / 3.0, within(1e-6));
    assertThat(statistics.intervals(1)).containsExactly(0, 2 / 3.0);
    assertThat(statistics.together()).containsExactly(0, 0, 1, 0);
    assertThat(statistics.correlogram(1, 0, 1))
        .containsExactly(new double[] {20, 10, 10}, within(1e-9));
  }

  @Test
  void aWindowThatWasNotObservedIsNoSilence() {
    BitSet first = BitSet.valueOf(new long[] {1});
    Stretch gap = new Stretch(RATES, quiet.spikes(), new BitSet[] {first, first, first});
    assertThat(new TrainStatistics(BINS, List.of(busy, gap)).fano(0)).isZero();
    assertThat(gap.with(busy.spikes(), BINS).spikes()[0]).containsExactly(3);
  }
}
