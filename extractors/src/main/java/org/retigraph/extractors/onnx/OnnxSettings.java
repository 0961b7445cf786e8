package org.retigraph.extractors.onnx;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.NamesFiles;
import org.retigraph.extractors.network.NetworkInput;
import org.retigraph.extractors.network.PerChannel;

/**
 * The settings of {@code onnx}. The network gets {@code (level / divisor - mean) / deviation}. An
 * axis whose size the network fixes needs no setting.
 *
 * @param file the network
 * @param output the layer to take; by default all the network's outputs
 * @param grid the most places along the longer side of an output, which is averaged down to that
 * @param window the frames in a vector: by default 8 for an input of five axes, and 1 for one of
 *     four, which gets them one by one
 * @param width the columns that frames are resized to; by default the movie's own
 * @param height the rows that frames are resized to; by default the movie's own
 * @param channels the input's channels; by default the movie's planes. The network gets those if it
 *     has a channel for each, and otherwise copies of the grey
 * @param divisor 255 brings the levels to between 0 and 1
 * @param mean one number, or one for each channel, such as ImageNet's 0.485,0.456,0.406
 * @param deviation likewise, such as ImageNet's 0.229,0.224,0.225
 * @param inputAxes {@code channels-first} is (1, channel, time, row, column), {@code channels-last}
 *     is (1, time, row, column, channel), and {@code time-first} is (1, time, channel, row,
 *     column). Four axes lack the time
 * @param outputAxes the same for outputs of four or five axes
 * @param patch for a vision transformer, the side of its patches in the input's pixels. Its output
 *     of (1, token, channel) then becomes a grid, without the tokens that precede the patches
 */
public record OnnxSettings(
    Optional<Path> file,
    Optional<String> output,
    Optional<Integer> grid,
    Optional<Integer> window,
    Optional<Integer> width,
    Optional<Integer> height,
    Optional<Integer> channels,
    double divisor,
    PerChannel mean,
    PerChannel deviation,
    Axes inputAxes,
    Axes outputAxes,
    Optional<Integer> patch)
    implements NamesFiles {
  public OnnxSettings {
    NetworkInput.checkAxes(channels.orElse(1), window.orElse(1), width, height);
    NetworkInput.checkScale(divisor, mean, deviation);
    if (Stream.of(grid, patch).flatMap(Optional::stream).anyMatch(count -> count < 1)) {
      throw new IllegalArgumentException("grid and patch must be 1 or more");
    }
  }

  /** For a network that takes levels from 0 to 1. */
  public static OnnxSettings of(Optional<Path> file, Optional<String> output) {
    return new OnnxSettings(
        file,
        output,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        255,
        PerChannel.of(0),
        PerChannel.of(1),
        Axes.CHANNELS_FIRST,
        Axes.CHANNELS_FIRST,
        Optional.empty());
  }

  @Override
  public List<Path> filesNamedBy(Path network) {
    try {
      return OnnxFile.read(network, OnnxFile::dataFiles);
    } catch (InputException unusable) {
      // Creating the extractor refuses it, with the reason.
      return List.of();
    }
  }
}
