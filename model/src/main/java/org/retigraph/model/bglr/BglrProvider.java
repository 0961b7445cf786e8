package org.retigraph.model.bglr;

import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.metric.GraphTrainer;
import org.retigraph.model.plugin.AbstractProvider;

/** Provides the graph model with {@link Bglr} as its learner. */
public final class BglrProvider extends AbstractProvider implements TrainerProvider<BglrSettings> {
  public BglrProvider() {
    super(
        "bglr",
        "similar training frames vote; similarity is learned to keep unlike labels apart (Equation"
            + " 59)");
  }

  @Override
  public BglrSettings defaults() {
    return BglrSettings.DEFAULT;
  }

  @Override
  public Trainer create(BglrSettings settings, GraphSettings graph) {
    GraphSettings shape =
        settings.preset() == BglrSettings.Preset.THESIS ? graph.orThesis() : graph;
    return new GraphTrainer(new Bglr(settings, shape.dt()), shape);
  }
}
