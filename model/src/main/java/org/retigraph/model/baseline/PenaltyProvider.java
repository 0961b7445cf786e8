package org.retigraph.model.baseline;

import java.util.function.Function;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;

/** Provides the linear models, which have the same kind of settings but each its own. */
public abstract class PenaltyProvider implements TrainerProvider<PenaltySettings> {
  private final String name;
  private final String description;
  private final Function<PenaltySettings, Trainer> trainer;

  private PenaltyProvider(
      String name, String description, Function<PenaltySettings, Trainer> trainer) {
    this.name = name;
    this.description = description;
    this.trainer = trainer;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public PenaltySettings defaults() {
    return PenaltySettings.DEFAULT;
  }

  @Override
  public Trainer create(PenaltySettings settings, GraphSettings graph) {
    return trainer.apply(settings);
  }

  /** Provides {@code ridge}. */
  public static final class ForRidge extends PenaltyProvider {
    public ForRidge() {
      super("ridge", "baseline: least squares with a penalty", Ridge::new);
    }
  }

  /** Provides {@code ln}. */
  public static final class ForLn extends PenaltyProvider {
    public ForLn() {
      super(
          "ln",
          "baseline: a regularised spike-triggered average and a fitted nonlinearity",
          LinearNonlinear::new);
    }
  }

  /** Provides {@code logistic}. */
  public static final class ForLogistic extends PenaltyProvider {
    public ForLogistic() {
      super("logistic", "baseline: logistic regression with a penalty (liblinear)", Logistic::new);
    }
  }
}
