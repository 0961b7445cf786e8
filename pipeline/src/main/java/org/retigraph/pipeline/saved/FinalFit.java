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
import org.retigraph.pipeline.stage.explain.Insight;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.stage.train.TrainedModel;

/**
 * What training on all frames leaves behind, in a form that the cache can hold.
 *
 * @param stages the states of the transforms, in order, and last that of the model
 */
public record FinalFit(
    List<Map<String, Block>> stages,
    String choice,
    Optional<SolverReport> report,
    Insight insight) {
  /** A matrix, row by row. */
  public record Block(int rows, int columns, double[] values) {}

  public static FinalFit of(TrainedModel trained, Insight insight) {
    Predictor predictor = trained.predictor();
    Stream<State> states =
        Stream.concat(
            predictor.transforms().steps().stream().map(FittedTransform::state),
            Stream.of(predictor.model().state()));
    return new FinalFit(
        states.map(FinalFit::blocks).toList(),
        trained.tuned().choice(),
        trained.tuned().fit().report(),
        insight);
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
