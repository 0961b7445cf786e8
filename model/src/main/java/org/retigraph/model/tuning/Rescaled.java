package org.retigraph.model.tuning;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.retigraph.model.Model;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Dense;

/**
 * A model of a graded signal, such as a spike count, with a linear correction to its scores. A vote
 * is an average, so it stays too close to the mean. A line fitted on the inner folds stretches it
 * back.
 */
record Rescaled(Model model, double gain, double offset) implements Adjusted {
  static final String NAME = "gain_and_offset";

  /**
   * Fits a least-squares line from held-out scores to their labels, both on a scale from -1 to 1.
   * The slope is never negative.
   */
  static UnaryOperator<Model> fit(double[] scores, Labels labels) {
    double mean = Arrays.stream(scores).average().orElseThrow();
    double[] centred = Arrays.stream(scores).map(score -> score - mean).toArray();
    double spread = Dense.dot(centred, centred);
    double gain =
        spread > 1e-20 ? Math.max(0, 2 * Dense.dot(centred, labels.shares()) / spread) : 0;
    return model -> new Rescaled(model, gain, 2 * labels.mean() - 1 - gain * mean);
  }

  /**
   * The fraction of the labels' variance that a line explains: the squared correlation, with the
   * correlation's sign.
   */
  static double explained(double[] scores, Labels labels) {
    double[] x = Dense.standardised(scores);
    double correlation = Dense.dot(x, Dense.standardised(labels.shares()));
    return correlation * Math.abs(correlation);
  }

  @Override
  public double adjust(double score) {
    return gain * score + offset;
  }

  @Override
  public State state() {
    return model.state().with(NAME, gain, offset);
  }
}
