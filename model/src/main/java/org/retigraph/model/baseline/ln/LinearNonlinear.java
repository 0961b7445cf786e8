package org.retigraph.model.baseline.ln;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.baseline.linear.Filter;
import org.retigraph.model.baseline.linear.LinearModel;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;

/**
 * The linear-nonlinear model. Its filter is the spike-triggered average, decorrelated by the
 * stimulus's covariance plus a penalty. Class balance affects only the {@link Nonlinearity}.
 */
public record LinearNonlinear(PenaltySettings settings) implements Trainer {
  @Override
  public List<String> candidates() {
    return settings.candidates();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    Examples unbalanced =
        new Examples(examples.nodes(), examples.labels(), false, Optional.empty());
    DoubleFunction<Filter> path = Filter.ridge(examples.vectors(), unbalanced.weights());
    return candidate -> {
      Filter filter = path.apply(settings.penalties().get(candidate));
      return Fit.of(
          model(filter, Nonlinearity.fit(filter.apply(examples.vectors()), examples.weights())));
    };
  }

  @Override
  public Model restore(State state) {
    return model(Filter.restore(state), Nonlinearity.restore(state));
  }

  private static Model model(Filter filter, Nonlinearity nonlinearity) {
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
