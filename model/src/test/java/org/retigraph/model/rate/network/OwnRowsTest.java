package org.retigraph.model.rate.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.input.Batch;

/** Compares the coordinates and every derivative with those of the formula, worked out slowly. */
class OwnRowsTest {
  private static final int RANK = 2;
  private static final int ENERGIES = 3;
  private static final int FRAMES = 7;
  private static final int[][] FEATURES = {{0, 3}, {1, 2, 3}, {2}};

  private final SplittableRandom random = new SplittableRandom(6);
  private final float[][] series = Recording.noise(RANK + ENERGIES + 4, FRAMES, random);
  private final float[][] pulls = Recording.noise(RANK, FRAMES, random);
  private final Batch batch = Batch.inOrder(Rows.all(FRAMES)).get(0);
  private final OwnRows rows =
      new OwnRows(
          FEATURES,
          Arrays.stream(FEATURES)
              .map(own -> Recording.noise(1, own.length, random)[0])
              .toArray(float[][]::new),
          Recording.noise(RANK, OwnRows.FIRST_FILTER + FEATURES.length, random),
          new float[] {0.1f, -0.2f, 0.3f});

  private double coordinate(int r, int t) {
    float[] readout = rows.readout().values()[r];
    double drive = readout[OwnRows.SCALE] * (double) series[r][t];
    for (int k = 0; k < FEATURES.length; k++) {
      double sum = 0;
      for (int i = 0; i < FEATURES[k].length; i++) {
        sum += rows.filters().values()[k][i] * (double) series[RANK + ENERGIES + FEATURES[k][i]][t];
      }
      drive += readout[OwnRows.FIRST_FILTER + k] * (k == 0 ? sum : Math.hypot(1, sum) - 1);
    }
    for (int j = 0; j < ENERGIES; j++) {
      drive *= Math.pow(Math.exp(series[RANK + j][t]), -rows.exponents().values()[0][j]);
    }
    return readout[OwnRows.BIAS] + drive;
  }

  private double loss() {
    return IntStream.range(0, RANK * FRAMES)
        .mapToDouble(i -> pulls[i % RANK][i / RANK] * coordinate(i % RANK, i / RANK))
        .sum();
  }

  private void assertSlopes(float[][] values, float[][] slopes) {
    for (int row = 0; row < values.length; row++) {
      for (int i = 0; i < values[row].length; i++) {
        float value = values[row][i];
        values[row][i] = value + 1f / 1024;
        double above = loss();
        values[row][i] = value - 1f / 1024;
        double below = loss();
        values[row][i] = value;
        assertThat((double) slopes[row][i]).isCloseTo((above - below) * 512, within(5e-3));
      }
    }
  }

  private float[][][] slopes() {
    return new float[][][] {
      Arrays.stream(pulls).map(row -> Arrays.copyOf(row, Batch.SIZE)).toArray(float[][]::new)
    };
  }

  @Test
  void agreesWithItsFormula() {
    float[][] found = rows.forward(series, batch)[0];
    for (int i = 0; i < RANK * FRAMES; i++) {
      assertThat((double) found[i % RANK][i / RANK])
          .isCloseTo(coordinate(i % RANK, i / RANK), within(1e-4));
    }
    rows.backward(series, batch, slopes());
    for (Parameter parameter : List.of(rows.filters(), rows.readout(), rows.exponents())) {
      assertSlopes(parameter.values(), parameter.gradient());
    }
    float[][] byInput = new float[rows.window().size()][Batch.SIZE];
    rows.backwardToWindow(slopes(), byInput);
    assertSlopes(series, byInput);
  }
}
