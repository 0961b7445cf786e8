package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.transform.Units;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;

/**
 * The untransformed features of every frame, with no labels. Models read their training frames, and
 * transforms that reach back in time read the frames before those.
 *
 * @param stimuli for each stimulus, its consecutive frames
 * @param times when each frame occurred, through all stimuli in turn
 * @param edges a training graph over all frames, if the user brings one
 */
public record Dataset(List<Vectors> stimuli, double[] times, Units units, Optional<Edges> edges) {
  public Dataset {
    stimuli = List.copyOf(stimuli);
    if (times.length != stimuli.stream().mapToInt(Vectors::count).sum()) {
      throw new IllegalArgumentException("each frame needs a time");
    }
  }

  /** A recording's features; a frame's time is its number. */
  public static Dataset of(FeatureMatrix features) {
    double[] times = Rows.asDoubles(Rows.all(features.byFrame().count()));
    return new Dataset(features.byStimulus(), times, features.units(), Optional.empty());
  }

  /** A plain table's rows, whose columns share no unit. */
  public static Dataset of(Nodes rows, Optional<Edges> edges) {
    return new Dataset(
        List.of(rows.vectors()), rows.times(), Units.allDifferent(rows.vectors().width()), edges);
  }

  public int width() {
    return stimuli.get(0).width();
  }
}
