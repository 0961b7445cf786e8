package org.retigraph.model.baseline.linear;

import java.util.function.Function;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;

/** The base of the linear models' providers. They share a type of settings, but not its values. */
public abstract class PenaltyProvider implements TrainerProvider<PenaltySettings> {
  private final String name;
  private final String description;
  private final Function<PenaltySettings, Trainer> trainer;

  protected PenaltyProvider(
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
}
