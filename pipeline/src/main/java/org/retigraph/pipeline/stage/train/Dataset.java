package org.retigraph.pipeline.stage.train;

import java.util.Arrays;
import java.util.Optional;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.transform.Units;
import org.retigraph.pipeline.stage.balance.TrainingLabels;

/**
 * What a method is trained on. Other rows of the timeline are there only for transforms that reach
 * back in time, and they have no labels.
 *
 * @param rows the training rows, ascending
 * @param edges a training graph over all rows, if the user brings one
 */
public record Dataset(
    Nodes timeline, Units units, int[] rows, TrainingLabels lesson, Optional<Edges> edges) {
  public Dataset {
    if (rows.length != lesson.labels().count()) {
      throw new IllegalArgumentException("each training row needs a label");
    }
  }

  /** The label of a training row. */
  public double label(int row) {
    return lesson.labels().share(Arrays.binarySearch(rows, row));
  }
}
