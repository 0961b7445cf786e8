package org.retigraph.pipeline.stage.explain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.transform.Loadings;

/**
 * A metric M for features of unit variance (thesis section 3.3). The whole of M is never built.
 *
 * @param importance as {@link Loadings#importance()}
 * @param leading by feature, the direction along which M tells firing from silence, of length 1;
 *     empty if a transform has lost the features' signs
 * @param spectrum M's largest eigenvalues, as shares of its trace
 * @param shown the most important features, ascending
 * @param entries M among those, row by row, as shares of its trace
 */
public record MetricAttribution(
    double[] importance, double[] leading, double[] spectrum, int[] shown, float[] entries) {
  /**
   * No entry exceeds the geometric mean of its two diagonal ones, so the large ones are among
   * these.
   */
  private static final int MOST_SHOWN = 128;

  private static final int MOST_EIGENVALUES = 40;

  public MetricAttribution {
    if (entries.length != shown.length * shown.length
        || (leading.length > 0 && leading.length != importance.length)
        || Arrays.stream(shown).anyMatch(c -> c < 0 || c >= importance.length)) {
      throw new IllegalArgumentException("the metric's arrays do not fit together");
    }
  }

  /**
   * Summarises a model's directions.
   *
   * @param separation along each direction, the mean of firing less the mean of silence
   */
  static MetricAttribution of(Loadings loadings, double[] separation) {
    double[] importance = loadings.importance();
    DMatrixRMaj b = CommonOps_DDRM.concatColumnsMulti(loadings.byLag().toArray(DMatrixRMaj[]::new));
    double trace = Math.max(Double.MIN_NORMAL, Dense.dot(b.data, b.data));
    // To first order, a vote's score is the product of a frame with this direction.
    double[] leading =
        Dense.unitRows(Blas.times(DMatrixRMaj.wrap(1, separation.length, separation), b)).data;
    double[] spectrum =
        Arrays.stream(Blas.largest(Blas.gram(b, false), MOST_EIGENVALUES).values())
            .map(value -> Math.max(0, value / trace))
            .toArray();
    int[] shown = Arrays.stream(Rows.largest(importance, MOST_SHOWN)).sorted().toArray();
    DMatrixRMaj columns = Dense.rows(CommonOps_DDRM.transpose(b, null), shown);
    double[] products = Blas.timesTransposed(columns, columns).data;
    float[] entries = new float[products.length];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = (float) (products[i] / trace);
    }
    return new MetricAttribution(
        importance, loadings.signed() ? leading : new double[0], spectrum, shown, entries);
  }

  /** Whether it has one direction, as a linear model does. M is then only its weights' products. */
  public boolean linear() {
    return spectrum.length < 2 || spectrum[1] < 1e-9;
  }

  /** Two features and their entry of M. */
  public record Pair(int first, int second, double entry) {}

  /** The largest entries off the diagonal, by size. */
  public List<Pair> strongestPairs(int count) {
    int size = shown.length;
    double[] sizes =
        IntStream.range(0, entries.length)
            .mapToDouble(at -> at / size < at % size ? Math.abs(entries[at]) : 0)
            .toArray();
    return Arrays.stream(Rows.largest(sizes, count))
        .filter(at -> sizes[at] > 0)
        .mapToObj(at -> new Pair(shown[at / size], shown[at % size], entries[at]))
        .toList();
  }
}
