package org.retigraph.pipeline.saved;

import java.nio.file.Path;
import java.util.List;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.State;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.stage.train.TrainingChain;
import org.retigraph.pipeline.util.RunLog;

/**
 * A model trained on all frames, with all that is needed to apply it and to explain it.
 *
 * @param states those of the transforms, in order, and last that of the model
 */
public record SavedModel(ModelCard card, List<State> states, Explanation explanation) {
  public SavedModel {
    states = List.copyOf(states);
  }

  /** The features that it reads. */
  public FeatureInfo input() {
    return FeatureInfo.joined(explanation.parts());
  }

  /** Its model and transforms with their settings. */
  public Experiment experiment(Workspace workspace) {
    return Experiment.defaults(workspace).with(card.settings(), Path.of(""));
  }

  public Predictor predictor(Workspace workspace) {
    TrainingChain chain = new StageFactory(experiment(workspace), new RunLog()).chain(card.model());
    try {
      State.require(
          states.size() == chain.transforms().steps().size() + 1,
          "its transforms do not fit its arrays");
      return new Predictor(
          chain.transforms().restore(states),
          Tuning.restore(chain.trainer(), states.get(states.size() - 1)));
    } catch (DataException e) {
      throw new InputException(
          "The model file is damaged: " + e.getMessage() + ". Copy or train it again.", e);
    }
  }
}
