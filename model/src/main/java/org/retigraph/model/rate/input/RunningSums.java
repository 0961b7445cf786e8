package org.retigraph.model.rate.input;

/** A series' cumulative sums, from which a sum over any number of lags is one difference. */
public final class RunningSums {
  /** Of the values before each position. */
  private final double[] sums;

  public RunningSums(float[] series) {
    sums = new double[series.length + 1];
    double sum = 0;
    for (int at = 0; at < series.length; at++) {
      sum += series[at];
      sums[at + 1] = sum;
    }
  }

  /** Overwrites {@code into} with a factor times the sums over the lags from one up to another. */
  public void gather(int[] positions, int from, int to, double factor, float[] into) {
    for (int i = 0; i < positions.length; i++) {
      into[i] = (float) (factor * (sums[positions[i] + 1 - from] - sums[positions[i] + 1 - to]));
    }
  }

  /** As {@link LagBins#gather} for every bin: by bin and then index among the positions. */
  public void gather(int[] positions, LagBins lags, float[][] into) {
    int[] edges = lags.edges();
    for (int bin = 0; bin < into.length; bin++) {
      gather(positions, edges[bin], edges[bin + 1], 1 / Math.sqrt(lags.width(bin)), into[bin]);
    }
  }

  /** Adds the series as seen through a time course, which may end before the last lag bin. */
  public void addFiltered(int[] positions, LagBins lags, float[] course, float[] into) {
    int[] edges = lags.edges();
    double[] steps = new double[course.length + 1];
    for (int bin = 0; bin < course.length; bin++) {
      double weight = course[bin] / Math.sqrt(lags.width(bin));
      steps[bin] += weight;
      steps[bin + 1] -= weight;
    }
    for (int i = 0; i < positions.length; i++) {
      double sum = 0;
      for (int edge = 0; edge < steps.length; edge++) {
        sum += steps[edge] * sums[positions[i] + 1 - edges[edge]];
      }
      into[i] += (float) sum;
    }
  }
}
