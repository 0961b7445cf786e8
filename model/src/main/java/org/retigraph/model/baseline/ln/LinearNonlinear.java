package org.retigraph.model.baseline.ln;

import java.util.function.Supplier;
import org.retigraph.model.Model;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.baseline.linear.Filter;
import org.retigraph.model.baseline.linear.LeastSquaresTrainer;
import org.retigraph.model.baseline.linear.LinearModel;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;

/**
 * The linear-nonlinear model. Its filter is the spike-triggered average, decorrelated by the
 * stimulus's covariance plus a penalty. Class balance affects only the {@link Nonlinearity}.
 */
public record LinearNonlinear(PenaltySettings settings) implements LeastSquaresTrainer {
  @Override
  public ClassWeights weights(Examples examples) {
    return ClassWeights.of(examples.labels(), false);
  }

  @Override
  public LinearModel model(Filter filter, Examples examples, Supplier<double[]> outputs) {
    return model(filter, Nonlinearity.fit(outputs.get(), examples.weights()));
  }

  @Override
  public Model restore(State state) {
    return model(Filter.restore(state), Nonlinearity.restore(state));
  }

  private static LinearModel model(Filter filter, Nonlinearity nonlinearity) {
    return new LinearModel(filter, nonlinearity::score, nonlinearity.state());
  }

  /** Provides {@code ln}. */
  public static final class Provider extends BaselineProvider<PenaltySettings> {
    public Provider() {
      super(
          "ln",
          "a regularised spike-triggered average and a fitted nonlinearity",
          PenaltySettings.DEFAULT,
          LinearNonlinear::new);
    }
  }
}
