package org.retigraph.extractors.onnx;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.network.NetworkExtractor;
import org.retigraph.extractors.network.NetworkInput;
import org.retigraph.extractors.network.Pt2;

/** Provides a user's ONNX network. An input of four axes is a frame, and one of five a window. */
public final class OnnxProvider implements ExtractorProvider<OnnxSettings> {
  private static final int USUAL_WINDOW = 8;
  private static final int COLOURS = 3;

  /** While it loads, the weights are held as read, as parsed and as packed for the processor. */
  private static final int COPIES = 3;

  @Override
  public String name() {
    return "onnx";
  }

  @Override
  public String description() {
    return "the output or an inner layer of your own ONNX network";
  }

  @Override
  public OnnxSettings defaults() {
    return OnnxSettings.of(Optional.empty(), Optional.empty());
  }

  @Override
  public Extractor create(OnnxSettings settings, FrameSize size) {
    return create(settings, size, Planes.GREY);
  }

  @Override
  public Extractor create(OnnxSettings settings, FrameSize size, List<String> planes) {
    Path file =
        settings
            .file()
            .orElseThrow(
                () ->
                    new InputException(
                        "onnx needs a network. Save one with torch.onnx.export(net.eval(),"
                            + " (example,), FILE), and name it with --set onnx.file=FILE."));
    Pt2.refuse(file);
    NetworkInput input = inputOf(file, settings, size, planes.size());
    Extractor network =
        new NetworkExtractor(
            new NetworkExtractor.Source(
                name(),
                file,
                COPIES * storedBytes(file),
                () -> new Session(file, settings, input.size())),
            input,
            size,
            planes);
    int window = settings.window().orElse(1);
    if (input.video() || window == 1) {
      return network;
    }
    Limits.requireFeatures(
        name(), (long) window * network.layout().size(), "Lower onnx.window or onnx.grid.");
    return new FrameByFrame(network, window);
  }

  private static long storedBytes(Path file) {
    return file.toFile().length()
        + OnnxFile.read(file, OnnxFile::dataFiles).stream()
            .mapToLong(data -> data.toFile().length())
            .sum();
  }

  private static NetworkInput inputOf(
      Path file, OnnxSettings settings, FrameSize movie, int planes) {
    long[] declared = OnnxFile.read(file, OnnxFile::inputShape);
    String takes = file + " takes an input of shape " + OnnxFile.format(declared);
    int rank = declared.length;
    if ((rank != 4 && rank != 5) || declared[0] > 1) {
      throw new InputException(
          takes
              + ". Export it for one frame, (1, channels, height, width), or for one window, (1,"
              + " channels, frames, height, width).");
    }
    long[] sides =
        Arrays.stream(settings.inputAxes().places(rank)).mapToLong(at -> declared[at]).toArray();
    if (settings.channels().isEmpty()) {
      requirePlainChannels(takes, sides, planes);
    }
    try {
      return new NetworkInput(
          rank == 5,
          side("channels", sides[1], settings.channels(), planes),
          rank == 5 ? side("window", sides[2], settings.window(), USUAL_WINDOW) : 1,
          new FrameSize(
              side("width", sides[rank - 1], settings.width(), movie.width()),
              side("height", sides[rank - 2], settings.height(), movie.height())),
          settings.divisor(),
          settings.mean(),
          settings.deviation());
    } catch (IllegalArgumentException e) {
      throw new InputException(
          takes
              + ", but "
              + e.getMessage()
              + ". Change the settings; onnx.input-axes says which axis is which.",
          e);
    }
  }

  /**
   * A network runs on whatever fills its input's shape, so one whose second axis holds rows or
   * frames would give wrong features and no error.
   *
   * @param sides as (1, channel, time, row, column); one that is not above 0 is dynamic
   */
  private static void requirePlainChannels(String takes, long[] sides, int planes) {
    int rank = sides.length;
    boolean many = sides[1] > COLOURS;
    boolean dynamic = sides[1] <= 0;
    String advice;
    if (areColours(sides[rank - 1]) && (many || (dynamic && sides[rank - 2] <= 0))) {
      advice = "may come last. Set onnx.input-axes=channels-last";
    } else if (rank == 5 && areColours(sides[2]) && (many || dynamic)) {
      advice = "may follow its frames. Set onnx.input-axes=time-first";
    } else if (many && sides[1] != planes) {
      advice = "would all get the same grey. If they are frames, export it with five axes";
    } else {
      return;
    }
    throw new InputException(
        "%s, whose channels %s, or else set onnx.channels=%d."
            .formatted(takes, advice, dynamic ? planes : sides[1]));
  }

  private static boolean areColours(long side) {
    return side > 0 && side <= COLOURS;
  }

  /** The size that the network fixes for an axis; for a dynamic one, the setting or the usual. */
  private static int side(String setting, long fixed, Optional<Integer> given, int usual) {
    if (fixed <= 0) {
      return given.orElse(usual);
    }
    if (given.isPresent() && given.get() != fixed) {
      throw new IllegalArgumentException("onnx." + setting + " is " + given.get());
    }
    return (int) Math.min(fixed, Integer.MAX_VALUE);
  }
}
