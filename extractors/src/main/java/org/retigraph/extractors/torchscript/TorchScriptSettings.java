package org.retigraph.extractors.torchscript;

import java.nio.file.Path;
import java.util.Optional;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.network.NetworkInput;
import org.retigraph.extractors.network.PerChannel;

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
    NetworkInput.checkAxes(channels, window, width, height);
    NetworkInput.checkScale(divisor, PerChannel.of(mean), PerChannel.of(deviation));
  }

  NetworkInput inputFor(FrameSize movie) {
    return new NetworkInput(
        input == Input.VIDEO,
        channels,
        window,
        new FrameSize(width.orElse(movie.width()), height.orElse(movie.height())),
        divisor,
        PerChannel.of(mean),
        PerChannel.of(deviation));
  }

  /** For a network that takes a grey video of the movie's own size, from 0 to 1. */
  public static TorchScriptSettings of(Optional<Path> file, int window) {
    return new TorchScriptSettings(
        file, window, Input.VIDEO, Optional.empty(), Optional.empty(), 1, 255, 0, 1);
  }
}
