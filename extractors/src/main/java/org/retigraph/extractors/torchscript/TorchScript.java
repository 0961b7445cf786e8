package org.retigraph.extractors.torchscript;

import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.image.ImageFilter;
import org.retigraph.extractors.image.Scanlines;

/** A user's network on each window. The vector is all its output tensors, flattened in turn. */
final class TorchScript implements Extractor {
  /** One input may take 1 GB. */
  private static final long MOST_INPUTS = 1 << 28;

  private final Path file;
  private final TorchScriptSettings settings;
  private final boolean colour;
  private final ImageFilter resize;
  private final long[] shape;
  private final int inputs;
  private final Layout layout;

  TorchScript(Path file, TorchScriptSettings settings, FrameSize size, boolean colour) {
    this.colour = colour;
    this.file = file;
    this.settings = settings;
    int width = settings.width().orElse(size.width());
    int height = settings.height().orElse(size.height());
    long planes = (long) settings.channels() * settings.window();
    shape =
        switch (settings.input()) {
          case VIDEO -> new long[] {1, settings.channels(), settings.window(), height, width};
          case IMAGE -> new long[] {1, planes, height, width};
        };
    if (planes * height * width > MOST_INPUTS) {
      throw new InputException(
          "An input of shape "
              + Arrays.toString(shape)
              + " is too large. Lower torchscript.window, torchscript.width or"
              + " torchscript.height.");
    }
    inputs = (int) (planes * height * width);
    Limits.requireMemory("torchscript", size, streamBytes());
    resize = ImageFilter.resize(size, new FrameSize(width, height));
    // Only running the network tells the size of its output.
    try (ScriptModule network = new ScriptModule(file)) {
      List<ScriptModule.Output> outputs = network.run(new float[inputs], shape);
      if (outputs.stream().allMatch(output -> output.values().length == 0)) {
        throw new InputException(file + " returns no values. Make it return a tensor of features.");
      }
      layout = OutputLayout.of(outputs, settings.window(), size);
    }
  }

  @Override
  public int window() {
    return settings.window();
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
    return file.toFile().length() + 3L * Float.BYTES * inputs;
  }

  @Override
  public FeatureStream open() {
    ScriptModule network = new ScriptModule(file);
    FeatureStream windows =
        FeatureStream.sliding(window(), this::prepare, frames -> describeWith(network, frames));
    return new FeatureStream() {
      @Override
      public void push(Frame frame) {
        windows.push(frame);
      }

      @Override
      public FeatureVector describe() {
        return windows.describe();
      }

      @Override
      public void close() {
        network.close();
      }
    };
  }

  /** The frame's image for each of the network's channels. */
  private List<float[]> prepare(Frame frame) {
    return colour
        ? IntStream.range(0, settings.channels()).mapToObj(frame::plane).map(this::scaled).toList()
        : Collections.nCopies(settings.channels(), scaled(frame));
  }

  private float[] scaled(Frame frame) {
    return resize.standardised(
        frame, settings.mean() * settings.divisor(), settings.deviation() * settings.divisor());
  }

  private FeatureVector describeWith(ScriptModule network, List<List<float[]>> frames) {
    FloatBuffer input = FloatBuffer.allocate(inputs);
    for (int channel = 0; channel < settings.channels(); channel++) {
      for (List<float[]> frame : frames) {
        input.put(frame.get(channel));
      }
    }
    List<ScriptModule.Output> outputs = network.run(input.array(), shape);
    return FeatureVector.of(
        Scanlines.joined(outputs.stream().map(ScriptModule.Output::values).toList()));
  }
}
