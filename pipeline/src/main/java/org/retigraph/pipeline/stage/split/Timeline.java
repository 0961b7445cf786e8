package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;

/**
 * The frames that take part, and how far apart two must be to count as independent.
 *
 * @param frames ascending
 * @param memory that distance in frames; 0 for still images, which have no time
 * @param period the length of a movie that was played in a loop, or of a clip that it replays;
 *     otherwise infinity
 */
public record Timeline(int[] frames, int memory, double period) {
  /** Shorter gaps leak: the stimulus and the response both change slowly. */
  public static final int LEAST_FRAMES = 42;

  private static final double LEAST_SECONDS = 0.7;

  /**
   * A movie's timeline.
   *
   * @param firstFrame the first that has a vector from every extractor and transform
   * @param span the most frames that one vector sees, lags included
   */
  public static Timeline ofMovie(
      int frameCount,
      int firstFrame,
      int span,
      boolean loop,
      Optional<FrameRate> rate,
      Optional<FrameRange> wanted) {
    FrameRange range = wanted.orElse(new FrameRange(0, frameCount));
    if (range.to() > frameCount) {
      throw new InputException(
          "protocol.frames="
              + range
              + " goes past the "
              + frameCount
              + " frames that there are. Shorten it.");
    }
    if (firstFrame >= range.to()) {
      throw new InputException(
          "No frame up to "
              + range.to()
              + " has the "
              + span
              + " frames that a vector sees. Use a longer movie, or shorter windows and lags.");
    }
    int seconds = (int) Math.ceil(LEAST_SECONDS * rate.map(FrameRate::hertz).orElse(0.0) - 1e-9);
    return new Timeline(
        IntStream.range(Math.max(firstFrame, range.from()), range.to()).toArray(),
        Math.max(Math.max(LEAST_FRAMES, seconds), span),
        loop ? frameCount : Double.POSITIVE_INFINITY);
  }

  public static Timeline ofStills(int[] images) {
    return new Timeline(images, 0, Double.POSITIVE_INFINITY);
  }

  public boolean stills() {
    return memory == 0;
  }

  /** A frame's place in its own showing of the clip. */
  public int phase(int frame) {
    return (int) (frame % period);
  }

  /**
   * Where a loop ends amid a showing, its ends are neighbours of unlike phase; its start is left
   * out.
   */
  Timeline replayedEvery(int length) {
    int first = Double.isFinite(period) && period % length != 0 ? memory : 0;
    return new Timeline(
        Arrays.stream(frames).filter(frame -> frame >= first).toArray(), memory, length);
  }
}
