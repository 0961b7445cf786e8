package org.retigraph.pipeline.study;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.run.TestStimulus;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.score.SavedScoring;
import org.retigraph.pipeline.util.settings.Names;

/** Sets a saved model's prediction beside the spikes that were recorded. */
final class PredictionScores {
  private PredictionScores() {}

  static List<SavedScoring.Row> ofRates(
      ModelCard card, TestStimulus test, float[][] rates, double[] means) {
    List<String> cells = card.cells().orElseThrow();
    List<String> ids = test.spikes().ids();
    int[] recorded =
        IntStream.range(0, ids.size()).filter(k -> cells.contains(ids.get(k))).toArray();
    if (recorded.length == 0) {
      throw new InputException(
          "The spikes have none of the cells that the model predicts, such as '"
              + cells.get(0)
              + "'. Give the same cell the same id in both.");
    }
    int[] own = Arrays.stream(recorded).map(k -> cells.indexOf(ids.get(k))).toArray();
    return new SavedScoring(test.design(), test.stimulus())
        .ofRates(
            test.spikes().rates(recorded),
            Arrays.stream(own).mapToObj(cell -> rates[cell]).toArray(float[][]::new),
            Rows.pick(means, own));
  }

  static List<SavedScoring.Row> ofScores(ModelCard card, TestStimulus test, double[] scores) {
    SpikeRaster spikes = test.spikes();
    List<String> cells =
        card.training()
            .map(ModelCard.Training::targetCells)
            .orElseGet(() -> namedBy(card.target(), spikes));
    cells.stream()
        .filter(cell -> !spikes.ids().contains(cell))
        .findFirst()
        .ifPresent(
            cell -> {
              throw new InputException(
                  "The target '"
                      + card.target()
                      + "' needs the cell '"
                      + cell
                      + "', which the spikes do not have. Give the spikes of all its cells.");
            });
    Response response =
        card.scale().isPresent()
            ? count(card, spikes, cells)
            : spikes.anyOf(cells.stream().mapToInt(spikes.ids()::indexOf).toArray());
    return new SavedScoring(test.design(), test.stimulus())
        .ofScores(card.target(), response, scores);
  }

  /** An older file has no weights. Its scale shows whether they were all 1. */
  private static WeightedCount count(ModelCard card, SpikeRaster spikes, List<String> cells) {
    List<Double> weights =
        card.training()
            .flatMap(ModelCard.Training::weights)
            .orElse(Collections.nCopies(cells.size(), 1.0));
    WeightedCount count =
        spikes.weighted(
            spikes.ids().stream()
                .mapToDouble(id -> cells.contains(id) ? weights.get(cells.indexOf(id)) : 0)
                .toArray());
    if (!count.scale().equals(card.scale().orElseThrow())
        && card.training().flatMap(ModelCard.Training::weights).isEmpty()) {
      throw new InputException(
          "The model file does not say how its target '"
              + card.target()
              + "' weighs the cells, so spikes cannot score it. Leave out --spikes, or train it"
              + " again.");
    }
    return count;
  }

  /** A model from 0.1.0 does not list its cells, but most targets' names do. */
  private static List<String> namedBy(String target, SpikeRaster spikes) {
    if (target.equals("any") || target.equals("count")) {
      return spikes.ids();
    }
    if (target.startsWith("cells:")) {
      return Names.parse(target.substring("cells:".length())).list();
    }
    throw new InputException(
        "The model file does not say which cells its target '"
            + target
            + "' has, so spikes cannot score it. Leave out --spikes, or train it again on spikes.");
  }
}
