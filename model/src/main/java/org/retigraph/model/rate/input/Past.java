package org.retigraph.model.rate.input;

import java.util.List;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/**
 * How far a model looks back, in frames.
 *
 * <p>Only {@code least} frames are ever read before a run of rows. Whatever lies further back is
 * taken to mirror them. So a long look-back costs a stimulus no more frames than a short one, and
 * never reaches across the gap between training and scored frames.
 *
 * @param least the earlier frames that each row must have
 * @param most those that its rate may depend on
 */
public record Past(int least, int most) {
  private static final String NAME = "lookbacks";

  /** At most one row in this many may have a past that is partly mirrored. */
  private static final int ROWS_PER_MIRRORED = 40;

  public Past {
    State.require(least >= 0 && most >= least, "the look-backs must ascend from 0");
  }

  /** A look-back that is wholly read. */
  public static Past of(int frames) {
    return new Past(frames, frames);
  }

  /**
   * Shortened to suit some rows: short runs say too little of a long past. A run ends with its
   * stimulus.
   *
   * @param rows ascending, numbered through all stimuli in turn
   */
  public Past affordedBy(List<Vectors> stimuli, int[] rows) {
    int breaks = 0;
    int next = 0;
    long end = 0;
    for (int i = 0; i < rows.length; i++) {
      if (i > 0 && (rows[i] >= end || !joins(rows[i - 1], rows[i]))) {
        breaks++;
      }
      while (rows[i] >= end) {
        end += stimuli.get(next++).count();
      }
    }
    return new Past(least, Math.min(most, least + rows.length / (breaks + 1) / ROWS_PER_MIRRORED));
  }

  /** Whether two rows of one stimulus are in one run: no frame between them goes unread. */
  boolean joins(int earlier, int later) {
    return earlier < later && later - earlier <= least + 1;
  }

  public State addTo(State state) {
    return state.with(NAME, new int[] {least, most});
  }

  /** Whether a model's state has two look-backs. */
  public static boolean isIn(State state) {
    return state.matrices().containsKey(NAME);
  }

  /** A state without look-backs of its own has that of its lag bins. */
  public static Past restore(State state) {
    int binned = LagBins.restore(state).lookback();
    if (!isIn(state)) {
      return of(binned);
    }
    int[] both = state.indices(NAME, 0, LagBins.LONGEST);
    State.require(
        both.length == 2 && (both[0] == binned || both[1] == binned),
        "the array '" + NAME + "' does not fit the lag bins");
    return new Past(both[0], both[1]);
  }
}
