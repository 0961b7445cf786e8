package org.retigraph.pipeline.stage.train;

import org.retigraph.model.Model;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.transform.TransformChain;

/** Fitted transforms and the model behind them: all that turns features into scores. */
public record Predictor(TransformChain.Fitted transforms, Model model) {
  /** Scores some rows of a timeline of untransformed features. */
  public double[] score(Nodes timeline, int[] rows) {
    return model.score(
        new Nodes(transforms.apply(timeline.vectors()), timeline.times()).select(rows));
  }
}
