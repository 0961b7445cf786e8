package org.retigraph.model.rate.network;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.RunningSums;

/** The recent energy of a cell's drive, over a short, a middling and a long stretch of the past. */
public final class Adaptation {
  public static final int STRETCHES = 3;

  /** Each stretch is this many times as long as the one before. */
  private static final int RATIO = 4;

  /** As a share of the energy in training. It bounds the gain after a blank screen. */
  private static final double FLOOR = 0.1;

  private Adaptation() {}

  /** The lag bins of the drive's own time course; the rest of the look-back is for its energy. */
  public static int driveBins(Past past, LagBins lags) {
    int most = Math.min(past.least(), past.most() / 2);
    return (int) Arrays.stream(lags.edges()).filter(edge -> edge <= most + 1).count() - 1;
  }

  /**
   * A drive along the whole sequence, and 0 where its time course would reach back beyond that.
   *
   * @param seen the inputs under its map
   */
  public static float[] drive(float[] seen, LagBins lags, float[] course) {
    int first = lags.edges()[course.length] - 1;
    float[] filtered = new float[seen.length - first];
    new RunningSums(seen)
        .addFiltered(IntStream.range(first, seen.length).toArray(), lags, course, filtered);
    float[] drive = new float[seen.length];
    System.arraycopy(filtered, 0, drive, first, filtered.length);
    return drive;
  }

  /**
   * By stretch and index among the positions. They are 0 where the drive's mean square is 1.
   *
   * @param driveBins the length of the drive's time course
   */
  public static float[][] logEnergies(float[] drive, LagBins lags, int driveBins, int[] positions) {
    float[] squares = drive.clone();
    FloatLoops.multiply(squares, drive);
    RunningSums sums = new RunningSums(squares);
    float[][] logs = new float[STRETCHES][positions.length];
    int frames = lags.lookback() + 2 - lags.edges()[driveBins];
    for (int j = STRETCHES - 1; j >= 0; j--) {
      sums.gather(positions, 0, frames, 1.0 / frames, logs[j]);
      for (int i = 0; i < positions.length; i++) {
        logs[j][i] = (float) Math.log((FLOOR + logs[j][i]) / (FLOOR + 1));
      }
      frames = (frames + RATIO - 1) / RATIO;
    }
    return logs;
  }
}
