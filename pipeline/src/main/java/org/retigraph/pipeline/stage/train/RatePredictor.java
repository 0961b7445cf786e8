package org.retigraph.pipeline.stage.train;

import org.retigraph.model.rate.RateModel;
import org.retigraph.model.transform.TransformChain;

/** Fitted transforms and the model behind them: all that turns features into firing rates. */
public record RatePredictor(TransformChain.Fitted transforms, RateModel model) {
  /** The expected spikes in some frames, by cell and then frame. */
  public float[][] rates(Dataset data, int[] frames) {
    return model.rates(transforms.applyToEach(data.stimuli()), frames);
  }
}
