package org.retigraph.pipeline.stage.split;

import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.stage.extract.FeatureInfo;

/**
 * How far vectors look from their own frame. Whatever is compared shares the largest, and so the
 * same frames.
 *
 * @param before the frames at the start of a stimulus that have no whole vector
 * @param after those at its end; only decoding looks ahead
 * @param span the frames that one vector sees
 */
public record Lookback(int before, int after, int span) {
  /**
   * That of an extractor's window and of transforms together.
   *
   * @param reach the earlier vectors that the transforms and the model read
   */
  public static Lookback of(FeatureInfo features, int reach, boolean loop) {
    // A features file may hold windows that wrapped round. Without a loop they are as unwanted as
    // missing ones.
    boolean wraps = loop && features.firstFrame() == 0;
    int before = wraps ? 0 : Math.max(features.firstFrame(), features.window() - 1) + reach;
    return new Lookback(before, 0, features.window() + reach);
  }

  public Lookback max(Lookback other) {
    return new Lookback(
        Math.max(before, other.before), Math.max(after, other.after), Math.max(span, other.span));
  }

  /** Those of a stimulus's wanted frames, or of all if none are named, that have a whole vector. */
  public int[] frames(int frameCount, Optional<FrameRange> wanted) {
    FrameRange range = FrameRange.within(frameCount, wanted);
    int[] frames =
        IntStream.range(Math.max(before, range.from()), Math.min(frameCount - after, range.to()))
            .toArray();
    if (frames.length == 0) {
      throw new InputException(
          "No frame up to "
              + range.to()
              + " has the "
              + span
              + " frames that a vector sees. Use a longer movie, or shorter windows and lags.");
    }
    return frames;
  }
}
