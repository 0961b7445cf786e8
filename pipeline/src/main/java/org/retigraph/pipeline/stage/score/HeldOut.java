package org.retigraph.pipeline.stage.score;

import java.util.stream.IntStream;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.Response;

/**
 * One test set's scores beside what really happened.
 *
 * @param number counts the test sets from 0: the fold, or the draw
 * @param fold the number of the training set, which under the thesis's protocol has several
 */
public record HeldOut(int number, int fold, int[] frames, Response response, double[] scores) {
  double share(int i) {
    return response.shares()[frames[i]];
  }

  /** The share of repeats that fired, or a graded signal's value. */
  public double recorded(int i) {
    return response instanceof Response.Graded graded ? graded.scale().ofShare(share(i)) : share(i);
  }

  /** The score, or for a graded signal the predicted value. */
  public double predicted(int i) {
    return response instanceof Response.Graded graded
        ? graded.scale().ofScore(scores[i])
        : scores[i];
  }

  /** One frame's weights of firing, silence, hits and false alarms. */
  double[] tally(int i) {
    double p = share(i);
    return scores[i] >= 0 ? new double[] {p, 1 - p, p, 1 - p} : new double[] {p, 1 - p, 0, 0};
  }

  /** The rates within this set alone; NaN for a graded signal. */
  public ErrorRates rates() {
    double[] sums = new double[4];
    if (response instanceof Response.Firing) {
      IntStream.range(0, frames.length).forEach(i -> Dense.addScaled(sums, 1, tally(i)));
    }
    return ErrorRates.of(sums);
  }
}
