package org.retigraph.model.trains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Floats;

/** The traces, which jump from bin to bin, against plain sums over all earlier bins. */
class PastTest {
  private static final int FRAMES = 300;
  private static final float MEAN = 0.2f;

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 8})
  void jumpsGiveThePlainSums(int perFrame) {
    SplittableRandom random = new SplittableRandom(perFrame);
    Basis basis = new Basis(new Bins(perFrame, 16.0 / perFrame));
    float[] rates = Floats.of(FRAMES, t -> random.nextDouble(0.5));
    int[] spikes = random.ints(60, 0, FRAMES * perFrame).sorted().toArray();
    Stretch stretch = Stretch.observed(new float[][] {rates}, new int[][] {spikes});
    Past past = new Past(basis, Basis.TRACES, stretch, 0, MEAN);
    // By then the start, which is taken to be at the mean rate, is forgotten.
    for (int frame = 200; frame < FRAMES; frame += 1 + random.nextInt(20)) {
      int bin = frame * perFrame + basis.middle();
      past.replayTo(bin);
      float[] inputs = new float[Past.INPUTS];
      past.inputs(inputs);
      assertThat(inputs[Past.LOG_RATE]).isCloseTo(Drive.level(rates[frame], MEAN), within(1e-5f));
      for (int k = 0; k < Basis.TRACES; k++) {
        double left = basis.decay[1][k];
        double scale = 1 + 2 * MEAN / perFrame / (1 - left);
        double fired =
            Arrays.stream(spikes)
                .filter(at -> at < bin)
                .mapToDouble(at -> Math.pow(left, bin - 1 - at))
                .sum();
        double expected =
            IntStream.range(0, bin)
                .mapToDouble(at -> rates[at / perFrame] / perFrame * Math.pow(left, bin - 1 - at))
                .sum();
        assertThat((double) inputs[Past.OWN + k]).isCloseTo(fired / (scale + fired), within(1e-3));
        assertThat((double) past.expected(k))
            .isCloseTo(expected / (scale + expected), within(1e-3));
      }
    }
  }

  @Test
  void aCellThatIsNotObservedTellsItsNeighboursNothing() {
    BitSet missing = new BitSet();
    missing.set(10, 20);
    float[] rates = Floats.of(FRAMES, t -> 0.1 + 0.1 * (t % 7));
    Stretch stretch =
        new Stretch(new float[][] {rates}, new int[][] {{39, 81}}, new BitSet[] {missing});
    Past past = new Past(new Basis(new Bins(4, 2)), Basis.COUPLED, stretch, 0, MEAN);
    past.replayTo(40);
    assertThat(past.surplus(0)).isGreaterThan(0.2f);
    for (int bin : new int[] {41, 60, 80}) {
      past.replayTo(bin);
      assertThat(past.surplus(3)).isCloseTo(0, within(1e-5f));
    }
    past.replayTo(82);
    assertThat(past.surplus(0)).isGreaterThan(0.2f);
  }
}
