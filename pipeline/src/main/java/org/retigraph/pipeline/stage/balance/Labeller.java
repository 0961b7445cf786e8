package org.retigraph.pipeline.stage.balance;

import org.retigraph.model.data.Labels;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.PopulationSettings;

/** Turns a label into training labels, looking at the training frames alone. */
public record Labeller(PopulationSettings settings) {

  /** The labels of some ascending frames, in all of which the response was observed. */
  public TrainingLabels label(Label response, int[] frames) {
    Labels recorded = response.labels(frames);
    if (!recorded.vary()) {
      return TrainingLabels.of(frames, recorded);
    }
    return new TrainingLabels(
        frames,
        settings.denoise() ? response.denoised(frames) : recorded,
        false,
        response.related(frames, settings.share()));
  }
}
