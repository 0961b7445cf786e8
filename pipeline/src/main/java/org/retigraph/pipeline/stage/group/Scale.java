package org.retigraph.pipeline.stage.group;

import java.util.Arrays;

/** Turns labels from 0 to 1, and scores from -1 to 1, back into a graded signal's own unit. */
public record Scale(double least, double most) {
  /** From the least to the most that a count with these weights can be. */
  public static Scale of(double[] weights) {
    return new Scale(
        Arrays.stream(weights).filter(weight -> weight < 0).sum(),
        Arrays.stream(weights).filter(weight -> weight > 0).sum());
  }

  double toLabel(double value) {
    return most > least ? Math.max(0, Math.min(1, (value - least) / (most - least))) : 0;
  }

  public double toScore(double value) {
    return 2 * toLabel(value) - 1;
  }

  public double ofLabel(double label) {
    return least + label * (most - least);
  }

  public double ofScore(double score) {
    return ofLabel((score + 1) / 2);
  }
}
