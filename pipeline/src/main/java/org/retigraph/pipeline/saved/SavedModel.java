package org.retigraph.pipeline.saved;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.stage.train.Predictor;

/**
 * A model trained on all frames, with all that is needed to apply it and to explain it.
 *
 * @param states those of the transforms, in order, and last that of the model
 * @param atlas its cells, if it comes from a run on firing rates
 */
public record SavedModel(
    ModelCard card, List<State> states, Explanation explanation, Optional<Atlas> atlas) {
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

  /** Whether it predicts a population's firing rates, and not one label. */
  public boolean predictsRates() {
    return card.cells().isPresent();
  }

  /** Its history and coupling, if it comes from a run on spike trains. */
  public Optional<TrainModel> trains() {
    return Optional.of(states.get(states.size() - 1))
        .filter(TrainModel::isIn)
        .map(TrainModel::restore);
  }

  public Predictor predictor(Workspace workspace) {
    ModelChain chain = experiment(workspace).stages().chain(card.model(), Optional.empty());
    try {
      State.require(
          states.size() == chain.transforms().steps().size() + 1,
          "its transforms do not fit its arrays");
      Predictor predictor = chain.restore(states);
      State.require(
          predictor.means().length == card.cells().orElse(List.of()).size(),
          "its cells do not fit its arrays");
      return predictor;
    } catch (DataException e) {
      throw new InputException(
          "The model file is damaged: " + e.getMessage() + ". Copy or train it again.", e);
    }
  }
}
