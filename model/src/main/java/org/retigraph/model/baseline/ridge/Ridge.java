package org.retigraph.model.baseline.ridge;

import java.util.List;
import java.util.function.DoubleFunction;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.baseline.linear.Filter;
import org.retigraph.model.baseline.linear.LinearModel;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;

/** Ridge regression of 2p - 1 on the features, with p the firing probability. */
public record Ridge(PenaltySettings settings) implements Trainer {
  @Override
  public List<String> candidates() {
    return settings.candidates();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    DoubleFunction<Filter> path = Filter.ridge(examples.vectors(), examples.weights());
    return candidate -> Fit.of(model(path.apply(settings.penalties().get(candidate))));
  }

  @Override
  public Model restore(State state) {
    return model(Filter.restore(state));
  }

  private static Model model(Filter filter) {
    return new LinearModel(filter, Scores::ofEstimate, State.EMPTY);
  }

  /** Provides {@code ridge}. */
  public static final class Provider extends BaselineProvider<PenaltySettings> {
    public Provider() {
      super("ridge", "least squares with a penalty", PenaltySettings.DEFAULT, Ridge::new);
    }
  }
}
