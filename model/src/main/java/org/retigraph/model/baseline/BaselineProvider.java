package org.retigraph.model.baseline;

import java.util.function.Function;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.plugin.AbstractProvider;

/** Provides a model that has no graph, and so is made from its own settings alone. */
public abstract class BaselineProvider<S extends Record> extends AbstractProvider
    implements TrainerProvider<S> {
  private final S defaults;
  private final Function<S, Trainer> trainer;

  protected BaselineProvider(
      String name, String description, S defaults, Function<S, Trainer> trainer) {
    super(name, "baseline: " + description);
    this.defaults = defaults;
    this.trainer = trainer;
  }

  @Override
  public S defaults() {
    return defaults;
  }

  @Override
  public Trainer create(S settings, GraphSettings graph) {
    return trainer.apply(settings);
  }
}
