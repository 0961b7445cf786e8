package org.retigraph.model;

import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.plugin.ModelProvider;

/** A kind of model of one label. */
public interface TrainerProvider<S extends Record> extends ModelProvider<S> {
  /** Builds the trainer. Models without a graph ignore its settings. */
  Trainer create(S settings, GraphSettings graph);
}
