package org.retigraph.pipeline.stage.train.rate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RateReadoutTest {
  @Property(seed = "1")
  void theGainGivesTheFramesTheirRecordedFiringProbability(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] rates = random.doubles(100, -6, 2).map(Math::exp).toArray();
    double wanted = random.nextDouble(0.001, 0.999);
    double gain = RateReadout.gain(rates, wanted);
    assertThat(Arrays.stream(rates).map(rate -> 1 - Math.exp(-gain * rate)).average().orElseThrow())
        .isCloseTo(wanted, within(1e-9));
  }

  @Test
  void cellsThatAreNeverExpectedToFireGetNoGain() {
    assertThat(RateReadout.gain(new double[5], 0.1)).isZero();
  }
}
