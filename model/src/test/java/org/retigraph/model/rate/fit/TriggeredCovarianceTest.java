package org.retigraph.model.rate.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.input.Window;

class TriggeredCovarianceTest {
  @ParameterizedTest
  @ValueSource(doubles = {0.1, 20})
  void theChangeAgreesWithPlainSumsForSparseAndDenseSpikes(double rate) {
    SplittableRandom random = new SplittableRandom(3);
    TrainingFrames frames = Recording.trainingFrames(700, LagBins.upTo(2), rate, random);
    float[][] series = Recording.noise(3, frames.sequence().length(), random);
    TriggeredCovariance triggered =
        new TriggeredCovariance(Window.of(frames.lags(), 3, Rows.all(9)), series, frames);
    for (int cell = 0; cell < frames.cells(); cell++) {
      float[] residuals = frames.residuals(cell);
      double[] plain = new double[81];
      for (int pair = 0; pair < plain.length; pair++) {
        int i = pair / 9;
        int j = pair % 9;
        for (int at : frames.positions()) {
          plain[pair] += residuals[at] * series[i % 3][at - i / 3] * series[j % 3][at - j / 3];
        }
      }
      assertThat(triggered.change(cell).data).containsExactly(plain, within(0.01));
    }
  }
}
