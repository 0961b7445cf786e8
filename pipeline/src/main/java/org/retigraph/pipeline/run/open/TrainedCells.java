package org.retigraph.pipeline.run.open;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.settings.Names;

/**
 * The cells of some training data, to which other spikes are matched by id. The cells of an array
 * have only positions, which stand for ids only if those count from 0 in the order of their file.
 *
 * @param title names the training data, in a sentence
 * @param listed as {@link SpikeCounts#listed}; empty if a model's file does not say
 */
public record TrainedCells(String title, List<String> ids, Optional<List<String>> listed) {
  private static final int MOST_LISTED = 5;

  /**
   * Gives cells that have only positions the ids that the user states.
   *
   * @param stated {@code spikes.cells}
   */
  static SpikeCounts named(SpikeCounts counts, Optional<Names> stated) {
    return stated.isEmpty() || !counts.listed().isEmpty()
        ? counts
        : counts.withCells(fitting(stated.get(), counts.cells()));
  }

  private static List<String> fitting(Names stated, List<String> cells) {
    if (stated.list().size() != cells.size()
        || stated.list().stream().distinct().count() != cells.size()) {
      throw new InputException(
          "spikes.cells has the ids "
              + some(stated.list())
              + ", but the array has "
              + cells.size()
              + " cells. Give each one id of its own, in the array's order.");
    }
    return stated.list();
  }

  /** Other spikes, checked. If {@code stated} names the positions here, they take those. */
  SpikeCounts matched(SpikeCounts counts, Optional<Names> stated) {
    // A model that does not say may have had ids that count from 0, unless other ids turn up.
    boolean positions =
        listed
            .map(List::isEmpty)
            .orElse(
                ids.equals(positions(ids.size()))
                    && (stated.isPresent() || !ids.containsAll(counts.cells())));
    if (stated.isEmpty() || !positions) {
      requireMatch(counts, positions ? List.of() : listed.orElse(ids));
      return counts;
    }
    List<String> order = fitting(stated.get(), ids);
    new TrainedCells(title, order, Optional.of(order)).requireMatch(counts, order);
    // An id that the model lacks must not pass for one of its positions.
    List<String> renamed =
        counts.cells().stream()
            .map(id -> order.contains(id) ? ids.get(order.indexOf(id)) : "id " + id)
            .toList();
    return counts.withCells(renamed);
  }

  /** Refuses cells that cannot be matched to these at all, or only by accident. */
  private void requireMatch(SpikeCounts counts, List<String> order) {
    List<String> cells = counts.cells();
    boolean array = counts.listed().isEmpty();
    List<String> known = array ? order : counts.listed();
    String own = "its cells are " + some(cells) + ", against " + some(ids);
    String advice =
        known.size() == cells.size() && cells.size() == ids.size()
            ? " Give the ids of the array's cells in its order; if that is the other file's, add"
                + " --set "
                + Shell.quoted("spikes.cells=" + String.join(",", known))
                + "."
            : " Give the ids of the array's cells in its order, as spikes.cells.";
    if (Collections.disjoint(cells, ids)) {
      throw new InputException(
          "It has no cell in common with "
              + title
              + ": "
              + own
              + "."
              + (array || order.isEmpty() ? advice : " Give the same cell the same id in both."));
    }
    if (array
        && (order.isEmpty() || order.equals(positions(ids.size())))
        && cells.size() != ids.size()) {
      throw new InputException(
          "It has "
              + cells.size()
              + " cells, against "
              + ids.size()
              + " in "
              + title
              + ", and an array does not say which is which. Check --spike-axes, or give every"
              + " array the same cells, with NaN where one was lost.");
    }
    if (array != order.isEmpty() && !known.equals(array ? cells : ids)) {
      throw new InputException(
          (array ? "Its cells" : "The cells of " + title)
              + " have only their positions in an array, but "
              + (array ? "those of " + title : "its own")
              + " have the ids "
              + some(known)
              + ", so nothing says which is which."
              + advice);
    }
  }

  private static List<String> positions(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  static String some(List<String> cells) {
    return String.join(", ", cells.subList(0, Math.min(MOST_LISTED, cells.size())))
        + (cells.size() > MOST_LISTED ? " and " + (cells.size() - MOST_LISTED) + " more" : "");
  }
}
