package org.retigraph.extractors.torchscript;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings of {@code torchscript}. The network gets {@code (level / divisor - mean) /
 * deviation}.
 *
 * @param file the traced or scripted network
 * @param window how many frames it gets, oldest first
 * @param input {@code video} is (1, channels, window, height, width), and {@code image} is (1,
 *     channels x window, height, width)
 * @param width the columns that frames are resized to; by default the movie's own
 * @param height the same for the rows
 * @param channels 3 for a colour network. It gets the movie's planes if there are as many, and
 *     otherwise copies of the grey.
 * @param divisor what the levels, from 0 to 255, are divided by
 * @param mean what is then subtracted
 * @param deviation what the result is divided by
 */
public record TorchScriptSettings(
    Optional<Path> file,
    int window,
    Input input,
    Optional<Integer> width,
    Optional<Integer> height,
    int channels,
    double divisor,
    double mean,
    double deviation) {
  /** The axes of a network's input. */
  public enum Input {
    /** (1, channels, window, height, width), for 3-D convolutions. */
    VIDEO,
    /** (1, channels times window, height, width), for 2-D convolutions. */
    IMAGE
  }

  public TorchScriptSettings {
    if (window < 1 || window > 1024 || channels < 1 || channels > 64) {
      throw new IllegalArgumentException(
          "window must be from 1 to 1024, and channels from 1 to 64");
    }
    if (Stream.of(width, height)
        .flatMap(Optional::stream)
        .anyMatch(side -> side < 1 || side > 8192)) {
      throw new IllegalArgumentException("width and height must be from 1 to 8192");
    }
    if (!(divisor > 0 && deviation > 0 && Double.isFinite(divisor * deviation + mean))) {
      throw new IllegalArgumentException(
          "divisor and deviation must be above 0, and they and mean must be finite");
    }
  }

  /** For a network that takes a grey video of the movie's own size, from 0 to 1. */
  public static TorchScriptSettings of(Optional<Path> file, int window) {
    return new TorchScriptSettings(
        file, window, Input.VIDEO, Optional.empty(), Optional.empty(), 1, 255, 0, 1);
  }
}
