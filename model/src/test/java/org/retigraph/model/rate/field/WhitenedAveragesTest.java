package org.retigraph.model.rate.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.TrainingFrames;

class WhitenedAveragesTest {
  /** There are more inputs than one window holds, lag bins of several frames, and a short batch. */
  @ParameterizedTest
  @ValueSource(doubles = {0.1, 20})
  void agreeWithPlainSumsForSparseAndDenseSpikes(double rate) {
    SplittableRandom random = new SplittableRandom(2);
    TrainingFrames frames = Recording.trainingFrames(700, LagBins.upTo(20), rate, random);
    float[][] series = Recording.noise(31, frames.sequence().length(), random);
    for (float[] input : series) {
      for (int at = 1; at < input.length; at++) {
        input[at] += 0.5f * input[at - 1];
      }
    }
    WhitenedAverages averages = new WhitenedAverages(series, frames);
    assertThat(averages.persistence()).isCloseTo(0.5f, within(0.05f));
    float[][][] found = new float[frames.cells()][][];
    averages.forEach(
        Rows.all(found.length), input -> series[input], (average, cell) -> found[cell] = average);
    for (int cell = 0; cell < found.length; cell++) {
      float[] residuals = Arrays.copyOf(frames.residuals(cell), series[0].length + 1);
      for (int bin = 0; bin < frames.lags().count(); bin++) {
        float[] plain = new float[series.length];
        for (int at : frames.positions()) {
          float residual = residuals[at] - averages.persistence() * residuals[at + 1];
          add(plain, residual, series, at, frames.lags(), bin);
        }
        assertThat(found[cell][bin]).containsExactly(plain, within(0.02f));
      }
    }
  }

  private static void add(
      float[] sums, float weight, float[][] series, int at, LagBins lags, int bin) {
    for (int lag = lags.edges()[bin]; lag < lags.edges()[bin + 1]; lag++) {
      for (int input = 0; input < sums.length; input++) {
        sums[input] += weight * series[input][at - lag] / (float) Math.sqrt(lags.width(bin));
      }
    }
  }
}
