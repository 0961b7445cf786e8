package org.retigraph.pipeline.saved;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.model.SolverReport;
import org.retigraph.model.data.State;
import org.retigraph.pipeline.stage.explain.FeatureAttribution;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.stage.train.StoredMatrix;
import org.retigraph.pipeline.stage.train.TrainedModel;

/**
 * What training on all frames leaves behind, in a form that the cache can hold.
 *
 * @param stages the states of the transforms, in order, and last that of the model
 * @param cells for a model of firing rates, the ids of its cells
 */
public record FinalFit(
    List<Map<String, StoredMatrix>> stages,
    String choice,
    Optional<SolverReport> report,
    FeatureAttribution insight,
    Optional<List<String>> cells) {

  public static FinalFit of(TrainedModel trained, FeatureAttribution insight) {
    Predictor predictor = trained.predictor();
    return new FinalFit(
        StoredMatrix.stages(predictor.transforms(), predictor.model().state()),
        trained.tuned().choice(),
        trained.tuned().fit().report(),
        insight,
        Optional.empty());
  }

  /** A model of firing rates has no one label to explain. */
  public static FinalFit of(List<State> states, String choice, List<String> cells) {
    return new FinalFit(
        StoredMatrix.stages(states),
        choice,
        Optional.empty(),
        new FeatureAttribution(new double[0], Optional.empty(), Optional.empty(), List.of()),
        Optional.of(cells));
  }

  public List<State> states() {
    return StoredMatrix.states(stages);
  }
}
