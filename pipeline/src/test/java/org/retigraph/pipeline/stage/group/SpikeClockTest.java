package org.retigraph.pipeline.stage.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulated trains, in frames. */
class SpikeClockTest {
  private static double[] train(long seed, double refractory, double wait) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] times = new double[4000];
    for (int i = 1; i < times.length; i++) {
      times[i] = times[i - 1] + refractory + wait * random.nextExponential();
    }
    return times;
  }

  /** With an error, as of times that were written with few digits. */
  private static double[] rounded(double[] times, double step, double phase) {
    return Arrays.stream(times)
        .map(time -> Math.rint((Math.rint(time / step) + phase) * step * 2000) / 2000)
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.06, 0.25, 0.2997, 0.77, 1, 1.2, 3})
  void anyStepIsFoundWhateverThePhases(double step) {
    assertThat(
            SpikeClock.of(
                    rounded(train(1, 0.7, 5), step, 0.2), rounded(train(2, 0.9, 20), step, 0.6))
                .step())
        .isCloseTo(step, withinPercentage(0.5));
  }

  @Test
  void exactTimesFineClocksAndPacemakersAreLeftAlone() {
    assertThat(SpikeClock.of(train(1, 0, 5)).showsIn(8)).isFalse();
    assertThat(SpikeClock.of(train(1, 0.2, 0.5)).showsIn(8)).isFalse();
    assertThat(SpikeClock.of(rounded(train(1, 0.2, 5), 0.006, 0)).showsIn(8)).isFalse();
    assertThat(SpikeClock.of(train(1, 3, 0.005)).showsIn(8)).isFalse();
  }

  @Test
  void spreadSpikesFillTheirTickEvenlyAndEachOnItsOwn() {
    SpikeClock clock = new SpikeClock(0.25);
    double[] times = rounded(train(1, 0, 1), 0.25, 0);
    double[] spread = clock.spread(times, 5, time -> true);
    int[] counts = new int[4];
    Arrays.stream(spread).forEach(time -> counts[(int) (16 * (time + 1)) % 4]++);
    assertThat(Arrays.stream(counts)).allMatch(count -> Math.abs(count - 1000) < 100);
    assertThat(spread)
        .isSorted()
        .contains(clock.spread(Arrays.copyOfRange(times, 50, 60), 5, time -> true));
    assertThat(clock.spread(times, 5, time -> false)).isEqualTo(times);
  }
}
