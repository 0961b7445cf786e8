package org.retigraph.model.trains;

import java.util.stream.IntStream;
import org.retigraph.model.data.DataException;

/**
 * The equal bins into which each frame is cut.
 *
 * @param milliseconds the length of one
 */
public record Bins(int perFrame, double milliseconds) {
  /** More than any display needs, and few enough to number the bins of a long recording. */
  private static final int MOST_PER_FRAME = 10_000;

  public Bins {
    if (perFrame < 1
        || perFrame > MOST_PER_FRAME
        || !(milliseconds > 0 && Double.isFinite(milliseconds))) {
      throw new DataException(
          "A frame cannot be cut into %d bins of %s ms.".formatted(perFrame, milliseconds));
    }
  }

  /**
   * The bins that come nearest to a wanted length, in milliseconds.
   *
   * @param known the bins in a frame in which the spikes were counted, which these must join
   *     evenly; {@link Integer#MAX_VALUE} for spike times
   */
  public static Bins near(double wanted, double hertz, int known) {
    double frame = 1000 / hertz;
    int perFrame =
        IntStream.rangeClosed(1, Math.min(known, MOST_PER_FRAME))
            .filter(count -> known == Integer.MAX_VALUE || known % count == 0)
            .reduce((a, b) -> Math.abs(frame / b - wanted) < Math.abs(frame / a - wanted) ? b : a)
            .orElseThrow();
    return new Bins(perFrame, frame / perFrame);
  }

  /** The frame rate. */
  public double hertz() {
    return 1000 / milliseconds / perFrame;
  }

  /** The whole frames, at least one, that come nearest to some seconds. */
  public int frames(double seconds) {
    return (int) Math.max(1, Math.round(seconds * hertz()));
  }
}
