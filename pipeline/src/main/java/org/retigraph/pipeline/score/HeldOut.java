package org.retigraph.pipeline.score;

import java.util.stream.IntStream;
import org.retigraph.pipeline.response.Response;

/**
 * One test set's scores beside what really happened.
 *
 * @param number counts the test sets from 0: the fold, or the draw
 */
public record HeldOut(int number, int[] frames, Response response, double[] scores) {
  public double share(int i) {
    return response.shares()[frames[i]];
  }

  /** One frame's weights of firing, silence, hits and false alarms. */
  double[] tally(int i) {
    double p = share(i);
    return scores[i] >= 0 ? new double[] {p, 1 - p, p, 1 - p} : new double[] {p, 1 - p, 0, 0};
  }

  /** The rates within this set alone. */
  public Rates rates() {
    return Rates.of(
        Bootstrap.total(
            IntStream.range(0, frames.length).mapToObj(this::tally).toArray(double[][]::new)));
  }
}
