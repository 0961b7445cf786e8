package org.retigraph.extractors.network;

import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.Scanlines;

/**
 * A user's network on each window, whichever runtime runs it. The vector is all its output tensors,
 * flattened in turn. The network gets the movie's planes if it has a channel for each, and
 * otherwise copies of the grey.
 */
public final class NetworkExtractor implements Extractor {
  /** One input may take 1 GB. */
  private static final long MOST_INPUTS = 1 << 28;

  /**
   * Where a network comes from.
   *
   * @param extractor the name that begins its settings
   * @param bytes about what it takes when loaded
   * @param load gives each stream a network of its own
   */
  public record Source(String extractor, Path file, long bytes, Supplier<Network> load) {}

  private final Source source;
  private final NetworkInput input;
  private final boolean colour;
  private final ImageFilter resize;
  private final Layout layout;

  public NetworkExtractor(Source source, NetworkInput input, FrameSize size, List<String> planes) {
    this.source = source;
    this.input = input;
    colour = planes.size() > 1 && planes.size() == input.channels();
    if (input.length() > MOST_INPUTS) {
      throw new InputException(
          "An input of shape %1$s is too large. Lower %2$s.window, %2$s.width or %2$s.height."
              .formatted(Arrays.toString(input.shape()), source.extractor()));
    }
    Limits.requireMemory(source.extractor(), size, streamBytes());
    resize = ImageFilter.resize(size, input.size());
    // Only running the network tells the size of its output.
    try (Network network = source.load().get()) {
      List<Network.Output> outputs =
          network.run(new Tensor(input.shape(), new float[(int) input.length()]));
      if (outputs.stream().allMatch(output -> output.tensor().values().length == 0)) {
        throw new InputException(
            source.file() + " returns no values. Make it return a tensor of features.");
      }
      layout = OutputLayout.of(outputs, input.window(), size);
    }
  }

  @Override
  public int window() {
    return input.window();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public int chunkLength() {
    return 64;
  }

  @Override
  public boolean seesColour() {
    return colour;
  }

  /** The network, and the input as frames, joined and native; its activations are unknown. */
  @Override
  public long streamBytes() {
    return source.bytes() + 3L * Float.BYTES * input.length();
  }

  @Override
  public FeatureStream open() {
    Network network = source.load().get();
    return FeatureStream.sliding(window(), this::prepare, frames -> describeWith(network, frames))
        .closing(network::close);
  }

  /** The frame's image for each of the network's channels. */
  private List<float[]> prepare(Frame frame) {
    List<float[]> resized =
        (colour ? frame.planes() : List.of(frame.pixels())).stream().map(resize::apply).toList();
    return IntStream.range(0, input.channels())
        .mapToObj(channel -> scaled(resized.get(colour ? channel : 0), channel))
        .toList();
  }

  private float[] scaled(float[] levels, int channel) {
    double offset = input.mean().at(channel) * input.divisor();
    double divisor = input.deviation().at(channel) * input.divisor();
    float[] values = new float[levels.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) ((levels[i] - offset) / divisor);
    }
    return values;
  }

  private FeatureVector describeWith(Network network, List<List<float[]>> frames) {
    FloatBuffer joined = FloatBuffer.allocate((int) input.length());
    for (int channel = 0; channel < input.channels(); channel++) {
      for (List<float[]> frame : frames) {
        joined.put(frame.get(channel));
      }
    }
    List<Network.Output> outputs = network.run(new Tensor(input.shape(), joined.array()));
    return FeatureVector.of(
        Scanlines.joined(outputs.stream().map(output -> output.tensor().values()).toList()));
  }
}
