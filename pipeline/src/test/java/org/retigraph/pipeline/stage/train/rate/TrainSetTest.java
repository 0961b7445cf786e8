package org.retigraph.pipeline.stage.train.rate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainSetTest {
  @ParameterizedTest
  @CsvSource({
    "0.4, 1, 1.3, true",
    // Nearly as good as the first stage.
    "0.9, 1, 1.01, false",
    // The first stage knows its training frames by heart.
    "0.4, 1, 3, false",
    "0.4, NaN, 1.3, false"
  })
  void heldOutRatesGiveWayOnlyIfTheyMisleadMore(
      double heldOut, double inner, double trainedOn, boolean expected) {
    assertThat(TrainSet.tooShort(heldOut, inner, trainedOn)).isEqualTo(expected);
  }

  @Test
  void oneCellThatIsLostGivesWayAloneButNotOneThatWasOnlyLearnedByHeart() {
    double[] spikes = {9000, 500, 500};
    double[] trainedOn = {9100, 600, 100};
    assertThat(TrainSet.tooShort(new double[] {8800, 0, -20}, 0.95, trainedOn, spikes))
        .containsExactly(1);
    assertThat(TrainSet.tooShort(new double[] {8800, 400, -20}, 0.95, trainedOn, spikes)).isEmpty();
    assertThat(TrainSet.tooShort(new double[] {3000, 400, -20}, 0.95, trainedOn, spikes))
        .hasSize(3);
  }
}
