package org.retigraph.model.trains;

import org.retigraph.model.linalg.Dense;

/**
 * Keeps one cell's samples at the rate that the stimulus gives it. A model that predicts recorded
 * spikes well may still fire too much or too little on its own spikes, or run away. So its log-odds
 * are lowered in proportion to the spikes that its intensity has summed to in excess of the rate,
 * both in all and at each level of the rate. An excess can therefore never keep growing. For one
 * thread.
 */
final class DriveCorrection {
  /** An excess of this many spikes lowers the log-odds by 1. Bursts are far smaller. */
  private static final double MOST_SPIKES = 80;

  /**
   * For a cell that hardly fires, those of this many seconds do, or it would never be corrected.
   */
  private static final double SECONDS = 60;

  private static final double FEWEST_SPIKES = 2;

  /** The levels of the log rate are 1 apart, from this one up. */
  private static final int LOWEST = -2;

  /** The numbers that it keeps: one for each level, and last one for all. */
  static final int SIZE = 7;

  private final float mean;
  private final double spikes;
  private final double[] offsets;

  /** The level under the current frame's rate, and the share of the way to the next. */
  private int level;

  private double share;

  /** Takes the cell's spikes a frame in training, and the offsets to start from. */
  DriveCorrection(float mean, Bins bins, double[] start) {
    spikes = Math.max(FEWEST_SPIKES, Math.min(MOST_SPIKES, (double) mean * bins.frames(SECONDS)));
    this.mean = mean;
    offsets = start.clone();
  }

  /** What to add to the log-odds throughout a frame that has this rate. */
  double begin(float rate) {
    double place = Math.max(0, Math.min(SIZE - 2, Drive.level(rate, mean) - LOWEST));
    level = Math.min(SIZE - 3, (int) place);
    share = place - level;
    return offsets[SIZE - 1] + (1 - share) * offsets[level] + share * offsets[level + 1];
  }

  /** Takes that frame's summed intensity less its rate. */
  void end(double excess) {
    // A frame with very many spikes must not overshoot.
    double step = Math.max(-0.5, Math.min(0.5, excess / spikes));
    offsets[SIZE - 1] -= step;
    offsets[level] -= (1 - share) * step;
    offsets[level + 1] -= share * step;
  }

  void addTo(double[] sum, double factor) {
    Dense.addScaled(sum, factor, offsets);
  }
}
