package org.retigraph.pipeline.stage.train;

import org.retigraph.model.Model;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.transform.TransformChain;

/** Fitted transforms and the model behind them: all that turns features into scores. */
public record Predictor(TransformChain.Fitted transforms, Model model) {
  /** Scores some frames. */
  public double[] score(Dataset data, int[] frames) {
    if (frames.length == 0) {
      return new double[0];
    }
    return model.score(new Nodes(transforms.apply(data.stimuli()), data.times()).select(frames));
  }
}
