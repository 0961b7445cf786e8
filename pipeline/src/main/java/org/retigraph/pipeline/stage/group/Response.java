package org.retigraph.pipeline.stage.group;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;

/** A target's response in each frame, over the repeats that are in use. */
public sealed interface Response {
  /** The labels by frame, from 0 to 1. */
  double[] shares();

  /** The positions of the cells that make it. */
  int[] cells();

  Labels labels(int[] frames);

  /** Whether other repeats say how well it could be predicted at best. */
  boolean hasCeiling();

  /**
   * Whether the target fired.
   *
   * @param shares the share of the repeats in which it did
   * @param repeats for each of them, the frames in which it did
   */
  record Firing(double[] shares, int[] cells, List<BitSet> repeats, Optional<Ceiling> ceiling)
      implements Response {
    @Override
    public Labels labels(int[] frames) {
      return new Labels(Rows.pick(shares, frames));
    }

    @Override
    public boolean hasCeiling() {
      return ceiling.isPresent();
    }
  }

  /**
   * A weighted count of the cells that fired, averaged over the repeats.
   *
   * @param weights one for each cell
   * @param noise by frame, the variance that a finite number of repeats leaves in that average
   */
  record Graded(double[] shares, double[] weights, Scale scale, Optional<double[]> noise)
      implements Response {
    @Override
    public int[] cells() {
      return Rows.all(weights.length);
    }

    @Override
    public Labels labels(int[] frames) {
      return Labels.graded(Rows.pick(shares, frames));
    }

    @Override
    public boolean hasCeiling() {
      return noise.isPresent();
    }
  }
}
