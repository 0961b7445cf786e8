package org.retigraph.pipeline.saved;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Scale;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.util.settings.Names;

/** Finds what a saved model was trained to predict in other spikes. Cells are matched by id. */
public final class SavedTarget {
  private SavedTarget() {}

  /**
   * Of firing rates, those of the model's cells that the spikes have; a label needs all of its
   * cells.
   */
  public static Response in(SpikeRaster spikes, ModelCard card) {
    if (card.cells().isPresent()) {
      return rates(spikes, card.cells().get());
    }
    List<String> cells =
        card.training()
            .map(ModelCard.Training::targetCells)
            .orElseGet(() -> namedBy(card.target(), spikes));
    for (String cell : cells) {
      if (!spikes.ids().contains(cell)) {
        throw new InputException(
            "The target '"
                + card.target()
                + "' needs the cell '"
                + cell
                + "', which the spikes do not have. Give the spikes of all its cells.");
      }
    }
    return card.scale().isPresent()
        ? count(card, spikes, cells)
        : spikes.anyOf(cells.stream().mapToInt(spikes.ids()::indexOf).toArray());
  }

  private static Response rates(SpikeRaster spikes, List<String> cells) {
    int[] recorded =
        IntStream.range(0, spikes.cells())
            .filter(k -> cells.contains(spikes.ids().get(k)))
            .toArray();
    if (recorded.length == 0) {
      throw new InputException(
          "The spikes have none of the cells that the model predicts, such as '"
              + cells.get(0)
              + "'. Give the same cell the same id in both.");
    }
    return spikes.rates(recorded);
  }

  /** A file need not have the weights. Its scale then shows whether they were all 1. */
  private static Response count(ModelCard card, SpikeRaster spikes, List<String> cells) {
    Optional<List<Double>> stored = card.training().flatMap(ModelCard.Training::weights);
    List<Double> weights = stored.orElse(Collections.nCopies(cells.size(), 1.0));
    double[] byCell =
        spikes.ids().stream()
            .mapToDouble(id -> cells.contains(id) ? weights.get(cells.indexOf(id)) : 0)
            .toArray();
    if (stored.isEmpty() && !Scale.of(byCell).equals(card.scale().orElseThrow())) {
      throw new InputException(
          "The model file does not say how its target '"
              + card.target()
              + "' weighs the cells, so spikes cannot score it. Leave out --spikes, or train it"
              + " again.");
    }
    return spikes.weighted(byCell);
  }

  /** A file of format 1 need not list its cells, but most targets' names do. */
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
