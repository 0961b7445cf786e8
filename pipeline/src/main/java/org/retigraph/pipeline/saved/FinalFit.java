package org.retigraph.pipeline.saved;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.SolverReport;
import org.retigraph.model.data.State;
import org.retigraph.model.transform.FittedTransform;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.stage.explain.Insight;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.stage.train.RateJob;
import org.retigraph.pipeline.stage.train.RatePredictor;
import org.retigraph.pipeline.stage.train.TrainedModel;

/**
 * What training on all frames leaves behind, in a form that the cache can hold.
 *
 * @param stages the states of the transforms, in order, and last that of the model
 * @param cells for a model of firing rates, the ids of its cells
 */
public record FinalFit(
    List<Map<String, Block>> stages,
    String choice,
    Optional<SolverReport> report,
    Insight insight,
    Optional<List<String>> cells) {
  /** A matrix, row by row. */
  public record Block(int rows, int columns, double[] values) {}

  public static FinalFit of(TrainedModel trained, Insight insight) {
    Predictor predictor = trained.predictor();
    return new FinalFit(
        stages(predictor.transforms(), predictor.model().state()),
        trained.tuned().choice(),
        trained.tuned().fit().report(),
        insight,
        Optional.empty());
  }

  /** A model of firing rates has no one label to explain. */
  public static FinalFit of(RateJob.Trained trained, List<String> cells) {
    RatePredictor predictor = trained.predictor();
    return new FinalFit(
        stages(predictor.transforms(), predictor.model().state()),
        trained.fit().choice(),
        Optional.empty(),
        new Insight(new double[0], Optional.empty(), Optional.empty(), List.of()),
        Optional.of(cells));
  }

  private static List<Map<String, Block>> stages(TransformChain.Fitted transforms, State model) {
    return Stream.concat(transforms.steps().stream().map(FittedTransform::state), Stream.of(model))
        .map(FinalFit::blocks)
        .toList();
  }

  private static Map<String, Block> blocks(State state) {
    Map<String, Block> blocks = new TreeMap<>();
    state
        .matrices()
        .forEach(
            (name, matrix) ->
                blocks.put(
                    name,
                    new Block(
                        matrix.numRows,
                        matrix.numCols,
                        Arrays.copyOf(matrix.data, matrix.getNumElements()))));
    return blocks;
  }

  public List<State> states() {
    return stages.stream()
        .map(
            blocks ->
                new State(
                    blocks.entrySet().stream()
                        .collect(
                            Collectors.toMap(
                                Map.Entry::getKey,
                                entry ->
                                    DMatrixRMaj.wrap(
                                        entry.getValue().rows(),
                                        entry.getValue().columns(),
                                        entry.getValue().values())))))
        .toList();
  }
}
