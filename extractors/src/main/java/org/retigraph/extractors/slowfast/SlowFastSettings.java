package org.retigraph.extractors.slowfast;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The settings of {@code slowfast}. The layer gives 8 channels, 32 frames and 64 x 64 positions,
 * and a vector keeps every stride-th of each, starting with the first.
 *
 * @param weights the checkpoint of slowfast-r50; by default the one that {@code retigraph fetch}
 *     got
 * @param channelStride from 1 to 8
 * @param timeStride from 1 to 32
 * @param spaceStride from 1 to 64
 */
public record SlowFastSettings(
    Optional<Path> weights, int channelStride, int timeStride, int spaceStride) {
  public SlowFastSettings {
    if (channelStride < 1
        || channelStride > 8
        || timeStride < 1
        || timeStride > 32
        || spaceStride < 1
        || spaceStride > 64) {
      throw new IllegalArgumentException(
          "channel-stride must be from 1 to 8, time-stride from 1 to 32, and space-stride from 1 to"
              + " 64");
    }
  }

  /** The thesis's strides, with these weights. */
  public static SlowFastSettings of(Optional<Path> weights) {
    return new SlowFastSettings(weights, 2, 5, 5);
  }
}
