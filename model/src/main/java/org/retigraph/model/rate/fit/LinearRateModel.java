package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.RunningSums;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.probe.CellModel;

/**
 * A fitted {@code linear} model. A cell's rate is its mean rate times {@link Link#factor} of a
 * weighted sum, over lag bins and then inputs, plus a bias.
 */
final class LinearRateModel extends StoredModel {
  static final String WEIGHTS = "linear_weights";
  static final String BIASES = "linear_biases";

  LinearRateModel(State state) {
    super(state);
  }

  /** A new matrix with a row for each position, ordered (lag bin, input). */
  static DMatrixRMaj lagged(float[][] series, LagBins lags, int[] positions) {
    DMatrixRMaj matrix = new DMatrixRMaj(positions.length, lags.count() * series.length);
    float[] values = new float[Batch.SIZE];
    float[] spare = new float[Batch.SIZE];
    int first = 0;
    for (Batch batch : Batch.inOrder(positions)) {
      for (int column = 0; column < matrix.numCols; column++) {
        lags.gather(series[column % series.length], batch, column / series.length, values, spare);
        for (int i = 0; i < batch.size(); i++) {
          matrix.unsafe_set(first + i, column, values[i]);
        }
      }
      first += batch.size();
    }
    return matrix;
  }

  @Override
  Predictor predictor(int inputs) {
    LagBins lags = LagBins.restore(state());
    double[] means = fittedMeans();
    double[] biases = state().vector(BIASES, means.length);
    DMatrixRMaj weights = state().matrix(WEIGHTS);
    State.require(
        weights.numRows == means.length && weights.numCols == (long) lags.count() * inputs,
        "the array '" + WEIGHTS + "' does not fit the cells, the inputs and their lags");
    return (series, positions) -> {
      float[][] rates = new float[means.length][positions.length];
      for (int first = 0; first < positions.length; first += Batch.SIZE) {
        int[] some =
            Arrays.copyOfRange(positions, first, Math.min(positions.length, first + Batch.SIZE));
        DMatrixRMaj sums = Blas.timesTransposed(weights, lagged(series, lags, some));
        for (int c = 0; c < means.length; c++) {
          for (int i = 0; i < some.length; i++) {
            rates[c][first + i] = (float) (means[c] * Link.factor(sums.get(c, i) + biases[c]));
          }
        }
      }
      return rates;
    };
  }

  @Override
  Parts fittedParts(Binning binning, Past past) {
    LagBins lags = LagBins.restore(state());
    Window whole = Window.of(lags, binning.inputs(), Rows.all(lags.count() * binning.inputs()));
    float[][] weights = Floats.rows(state().matrix(WEIGHTS));
    double[] biases = state().vector(BIASES);
    double[] means = fittedMeans();
    return new Parts(
        binning,
        past,
        lags,
        c ->
            FloatLoops.dot(weights[c], weights[c]) == 0
                ? Optional.empty()
                : Optional.of(new Cell(whole, weights[c], biases[c], means[c])),
        Optional.empty());
  }

  private record Cell(Window window, float[] weights, double bias, double meanRate)
      implements CellModel {
    @Override
    public float[] respond(float[][] series, Batch batch, float[][] slopes) {
      window.gather(series, batch, slopes);
      float[] rates = new float[Batch.SIZE];
      FloatLoops.combine(rates, (float) bias, slopes, weights);
      float[] steepness = new float[Batch.SIZE];
      for (int t = 0; t < rates.length; t++) {
        steepness[t] = (float) (meanRate * Link.slope(rates[t]));
        rates[t] = (float) (meanRate * Link.factor(rates[t]));
      }
      for (int pair = 0; pair < weights.length; pair++) {
        Arrays.fill(slopes[pair], 0);
        FloatLoops.addScaled(slopes[pair], weights[pair], steepness);
      }
      return rates;
    }

    @Override
    public float[] rates(float[][] series, int[] positions) {
      float[] rates = drives(series, positions);
      for (int i = 0; i < rates.length; i++) {
        rates[i] = (float) (meanRate * Link.factor(rates[i]));
      }
      return rates;
    }

    @Override
    public float[][] summedSlopes(float[][] series, int[] positions) {
      double steepness = 0;
      for (float drive : drives(series, positions)) {
        steepness += Link.slope(drive) / Link.factor(drive);
      }
      float[][] sums = new float[window.lags().count()][series.length];
      for (int pair = 0; pair < weights.length; pair++) {
        sums[window.bins()[pair]][window.inputs()[pair]] = (float) (steepness * weights[pair]);
      }
      return sums;
    }

    private float[] drives(float[][] series, int[] positions) {
      float[] drives = new float[positions.length];
      Arrays.fill(drives, (float) bias);
      float[] course = new float[window.lags().count()];
      for (int input = 0; input < series.length; input++) {
        for (int bin = 0; bin < course.length; bin++) {
          course[bin] = weights[bin * series.length + input];
        }
        new RunningSums(series[input]).addFiltered(positions, window.lags(), course, drives);
      }
      return drives;
    }
  }
}
