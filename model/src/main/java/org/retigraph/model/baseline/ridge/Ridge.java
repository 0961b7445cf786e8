package org.retigraph.model.baseline.ridge;

import java.util.function.Supplier;
import org.retigraph.model.Model;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.baseline.linear.Filter;
import org.retigraph.model.baseline.linear.LeastSquaresTrainer;
import org.retigraph.model.baseline.linear.LinearModel;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;

/** Ridge regression of 2p - 1 on the features, with p the firing probability. */
public record Ridge(PenaltySettings settings) implements LeastSquaresTrainer {
  @Override
  public ClassWeights weights(Examples examples) {
    return examples.weights();
  }

  @Override
  public LinearModel model(Filter filter, Examples examples, Supplier<double[]> outputs) {
    return model(filter);
  }

  @Override
  public Model restore(State state) {
    return model(Filter.restore(state));
  }

  private static LinearModel model(Filter filter) {
    return new LinearModel(filter, Scores::ofEstimate, State.EMPTY);
  }

  /** Provides {@code ridge}. */
  public static final class Provider extends BaselineProvider<PenaltySettings> {
    public Provider() {
      super("ridge", "least squares with a penalty", PenaltySettings.DEFAULT, Ridge::new);
    }
  }
}
