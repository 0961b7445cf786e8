package org.retigraph.extractors.network;

import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameSize;

/**
 * What a network is given: {@code (level / divisor - mean) / deviation} of resized frames, oldest
 * first.
 *
 * @param video whether the axes are (1, channels, window, height, width), and not (1, channels
 *     times window, height, width)
 * @param size what the frames are resized to
 */
public record NetworkInput(
    boolean video,
    int channels,
    int window,
    FrameSize size,
    double divisor,
    PerChannel mean,
    PerChannel deviation) {
  public NetworkInput {
    checkAxes(channels, window, Optional.empty(), Optional.empty());
    checkScale(divisor, mean, deviation);
    if (!mean.suits(channels) || !deviation.suits(channels)) {
      throw new IllegalArgumentException(
          "mean and deviation must each be one number, or one for each of its "
              + channels
              + " channels");
    }
  }

  /** Refuses settings that no network could take. */
  public static void checkAxes(
      int channels, int window, Optional<Integer> width, Optional<Integer> height) {
    if (window < 1 || window > 1024 || channels < 1 || channels > 64) {
      throw new IllegalArgumentException(
          "window must be from 1 to 1024, and channels from 1 to 64");
    }
    if (Stream.of(width, height)
        .flatMap(Optional::stream)
        .anyMatch(side -> side < 1 || side > 8192)) {
      throw new IllegalArgumentException("width and height must be from 1 to 8192");
    }
  }

  /** Refuses a scaling whose results would not be finite. */
  public static void checkScale(double divisor, PerChannel mean, PerChannel deviation) {
    if (!(divisor > 0)
        || deviation.values().stream().anyMatch(d -> !(d > 0 && Double.isFinite(divisor * d)))
        || mean.values().stream().anyMatch(m -> !Double.isFinite(divisor * m))) {
      throw new IllegalArgumentException(
          "divisor and deviation must be above 0, and they and mean must be finite");
    }
  }

  long[] shape() {
    return video
        ? new long[] {1, channels, window, size.height(), size.width()}
        : new long[] {1, (long) channels * window, size.height(), size.width()};
  }

  long length() {
    return (long) channels * window * size.height() * size.width();
  }
}
