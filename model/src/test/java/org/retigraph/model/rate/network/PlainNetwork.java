package org.retigraph.model.rate.network;

import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;

/**
 * A network's rate in one frame, worked out slowly from its saved arrays as they are documented.
 */
record PlainNetwork(State state, float[][] series, int at) {
  double rate(int cell, int cells) {
    double[] features = has("mask_weights") ? pooled(cell) : hidden();
    int rank = state.matrix("readout_weights").numRows / cells;
    double[] z =
        IntStream.range(0, rank)
            .mapToDouble(r -> affine("readout", cell * rank + r, features))
            .toArray();
    if (has("softplus")) {
      DMatrixRMaj shape = state.matrix("softplus");
      return Math.exp(shape.get(cell, 1)) * Math.log1p(Math.exp(z[0] + shape.get(cell, 0)));
    }
    double votes = 0;
    double weights = 0;
    for (int a = 0; a < state.matrix("anchor_log_rates").numCols; a++) {
      double square = 0;
      for (int r = 0; r < rank; r++) {
        square += Math.pow(z[r] - state.matrix("anchor_places").get(cell, a * rank + r), 2);
      }
      votes += Math.exp(-square) * Math.exp(state.matrix("anchor_log_rates").get(cell, a));
      weights += Math.exp(-square);
    }
    double ramp = state.matrix("anchor_ramps").get(cell, rank);
    for (int r = 0; r < rank; r++) {
      ramp += state.matrix("anchor_ramps").get(cell, r) * z[r];
    }
    return votes / weights * rectify(ramp);
  }

  private boolean has(String name) {
    return state.matrices().containsKey(name);
  }

  private static double rectify(double x) {
    return (x + Math.sqrt(x * x + 1)) / 2;
  }

  private double lagged(int input, int bin) {
    int from = (int) state.matrix("lag_edges").get(bin);
    int to = (int) state.matrix("lag_edges").get(bin + 1);
    return IntStream.range(from, to).mapToDouble(lag -> series[input][at - lag]).sum()
        / Math.sqrt(to - from);
  }

  private double affine(String layer, int row, double[] inputs) {
    double sum = state.matrix(layer + "_biases").get(row);
    for (int i = 0; i < inputs.length; i++) {
      sum += state.matrix(layer + "_weights").get(row, i) * inputs[i];
    }
    return sum;
  }

  private double[] hidden() {
    double[] inputs = state.vector("window_inputs");
    double[] values =
        IntStream.range(0, inputs.length)
            .mapToDouble(i -> lagged((int) inputs[i], (int) state.matrix("window_bins").get(i)))
            .toArray();
    for (int n = 0; has("hidden_" + n + "_weights"); n++) {
      double[] next = new double[state.matrix("hidden_" + n + "_weights").numRows];
      for (int unit = 0; unit < next.length; unit++) {
        next[unit] = rectify(affine("hidden_" + n, unit, values)) - rectify(0);
      }
      values = next;
    }
    return values;
  }

  private double[] pooled(int cell) {
    DMatrixRMaj places = state.matrix("mask_places");
    double[] features = new double[state.matrix("filter_courses").numRows];
    for (int k = 0; k < features.length; k++) {
      for (int j = 0; j < places.numCols && places.get(cell, j) >= 0; j++) {
        features[k] +=
            state.matrix("mask_weights").get(cell, j) * filter(k, (int) places.get(cell, j));
      }
    }
    return features;
  }

  private double filter(int k, int place) {
    DMatrixRMaj grid = state.matrix("place_grid");
    DMatrixRMaj courses = state.matrix("filter_courses");
    int channels = series.length / grid.numRows;
    double x = 0;
    for (int other = 0; other < grid.numRows; other++) {
      int down = (int) (grid.get(other, 0) - grid.get(place, 0));
      int right = (int) (grid.get(other, 1) - grid.get(place, 1));
      for (int j = 0; j < courses.numCols && Math.abs(down) <= 1 && Math.abs(right) <= 1; j++) {
        x +=
            state.matrix("filter_kernels").get(k, 3 * (down + 1) + right + 1)
                * courses.get(k, j)
                * lagged(other * channels + j % channels, j / channels);
      }
    }
    if (!has("filter_offsets")) {
      return x;
    }
    double offset = state.matrix("filter_offsets").get(k);
    return rectify(x + offset) - rectify(offset);
  }
}
