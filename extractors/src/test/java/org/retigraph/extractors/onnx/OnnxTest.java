package org.retigraph.extractors.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.jna.Function;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.TestMovies;
import org.retigraph.extractors.TestVectors;
import org.retigraph.extractors.network.PerChannel;
import org.retigraph.extractors.network.Tensor;
import org.retigraph.testing.TinyOnnx;

class OnnxTest {
  private static final OnnxProvider ONNX = new OnnxProvider();
  private static final FrameSize PAIR = new FrameSize(2, 1);
  private static final List<Frame> FRAMES =
      Stream.of(1, 3, 5).map(v -> new Frame(2, 1, new float[] {v, v + 1})).toList();

  @TempDir Path folder;

  /** Settings that leave the levels as they are, and take the layer {@code scaled}. */
  private final class Choice {
    Path file;
    String output = "scaled";
    Integer grid;
    Integer window;
    Integer width;
    Integer channels;
    Integer patch;
    PerChannel mean = PerChannel.of(0);
    Axes inputAxes = Axes.CHANNELS_FIRST;
    Axes outputAxes = Axes.CHANNELS_FIRST;

    Choice(long... shape) {
      file = TinyOnnx.write(folder.resolve("net" + Arrays.hashCode(shape)), 1, shape);
    }

    OnnxSettings settings() {
      return new OnnxSettings(
          Optional.of(file),
          Optional.ofNullable(output),
          Optional.ofNullable(grid),
          Optional.ofNullable(window),
          Optional.ofNullable(width),
          Optional.empty(),
          Optional.ofNullable(channels),
          1,
          mean,
          PerChannel.of(1),
          inputAxes,
          outputAxes,
          Optional.ofNullable(patch));
    }

    float[] describe(List<Frame> frames) {
      return TestVectors.extract(ONNX, settings(), frames).get(0).values();
    }

    void isRefused(String... words) {
      assertThatThrownBy(() -> ONNX.create(settings(), PAIR))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll(words);
    }
  }

  @Nested
  class OfWindows extends ExtractorContract<OnnxSettings> {
    @Override
    protected OnnxProvider provider() {
      return ONNX;
    }

    @Override
    protected OnnxSettings settings() {
      return new Choice(1, 1, 0, 5, 7).settings();
    }
  }

  @Nested
  class OfFrames extends OfWindows {
    @Override
    protected OnnxSettings settings() {
      Choice choice = new Choice(0, 3, 0, 0);
      choice.window = 3;
      choice.grid = 4;
      return choice.settings();
    }
  }

  @Test
  void takesTheOutputOrALayerByName() {
    Choice choice = new Choice(1, 1, 1, 2);
    choice.mean = PerChannel.of(1.5);
    assertThat(choice.describe(FRAMES)).containsExactly(-0.5f, 0.5f);
    choice.output = "rectified";
    assertThat(choice.describe(FRAMES)).containsExactly(0, 0.5f);
    choice.output = null;
    assertThat(choice.describe(FRAMES)).containsExactly(new float[] {0, -0.5f}, within(0f));
  }

  /** A convolution, a rectifier and a pooling with random weights, as PyTorch exports them. */
  @Test
  void aFileFromPyTorchGivesPyTorchsValues() {
    float[] ramp = new float[224 * 224];
    for (int i = 0; i < ramp.length; i++) {
      ramp[i] = i % 251;
    }
    OnnxSettings settings =
        OnnxSettings.of(Optional.of(TestVectors.resource("tiny.onnx")), Optional.empty());
    float[] values =
        TestVectors.extract(ONNX, settings, List.of(new Frame(224, 224, ramp))).get(0).values();
    assertThat(values).hasSize(8 * 7 * 7);
    assertThat(new float[] {values[0], values[100], values[391]})
        .containsExactly(new float[] {0.0153115f, 0.3172747f, 0.0000000f}, within(1e-5f));
  }

  @Test
  void listsTheLayersWhenOneIsMissing() {
    Choice choice = new Choice(1, 1, 0, 2);
    choice.output = "relu";
    assertThatThrownBy(() -> ONNX.create(choice.settings(), PAIR))
        .hasMessageContaining("no layer 'relu'")
        .hasMessageFindingMatch(
            "\n  scaled +Mul +block.Mul\n  rectified .*\n  negated +Neg +\\(1, 1, \\?, 2\\) ");
    choice.output = "size";
    choice.isRefused("'size'", "float32");
  }

  @Test
  void fiveAxesAreAWindowAndFourAFrame() {
    Choice video = new Choice(1, 2, 3, 0, 0);
    assertThat(video.describe(FRAMES)).containsExactly(1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6);
    assertThat(ONNX.create(new Choice(1, 1, 0, 0, 0).settings(), PAIR).window()).isEqualTo(8);
    Choice image = new Choice(1, 2, 0, 0);
    assertThat(image.describe(FRAMES)).containsExactly(1, 2, 1, 2);
    image.window = 2;
    assertThat(image.describe(FRAMES)).containsExactly(1, 2, 1, 2, 3, 4, 3, 4);
    assertThat(ONNX.create(image.settings(), PAIR).layout().features().get(3))
        .isEqualTo(
            Feature.named("lag1_c1_y0_x1")
                .withChannel("c1")
                .withLag(1)
                .withRegion(new Feature.Region(0, 1, 1, 1)));
  }

  @Test
  void fixedAxesSetTheSizeAndDynamicOnesFollowTheSettings() {
    List<Frame> uniform = List.of(TestMovies.uniform(PAIR, 7));
    assertThat(new Choice(1, 1, 3, 5).describe(uniform))
        .hasSize(15)
        .containsOnly(new float[] {7}, within(1e-5f));
    Choice dynamic = new Choice(0, 0, 0, 0);
    assertThat(dynamic.describe(uniform)).hasSize(2);
    dynamic.width = 4;
    assertThat(dynamic.describe(uniform)).hasSize(4);
    Choice fixed = new Choice(1, 1, 3, 5);
    fixed.width = 5;
    assertThat(fixed.describe(uniform)).hasSize(15);
    fixed.width = 4;
    fixed.isRefused("(1, 1, 3, 5)", "onnx.width is 4");
  }

  @Test
  void eachPlaneGoesToItsChannelWithItsOwnMean() {
    Choice choice = new Choice(1, 0, 1, 1);
    choice.mean = PerChannel.parse("1, 0.5");
    Frame frame = new Frame(1, 1, new float[] {9}, List.of(new float[] {2}, new float[] {4}));
    Extractor network = ONNX.create(choice.settings(), frame.size(), List.of("uv", "green"));
    assertThat(new Extraction(Movie.of(List.of(frame)), network, false).all(1).get(0).values())
        .containsExactly(1, 3.5f);
    choice.isRefused("each of its 1 channels");
    assertThat(PerChannel.parse(choice.mean.toString())).isEqualTo(choice.mean);
    for (String text : List.of("1,", "red", "NaN")) {
      assertThatThrownBy(() -> PerChannel.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void otherOrdersOfAxesAreMadeAndUndone() {
    Choice last = new Choice(1, 3, 1, 2, 2);
    last.mean = PerChannel.of(0, -10);
    last.inputAxes = Axes.CHANNELS_LAST;
    assertThat(last.describe(FRAMES)).containsExactly(1, 11, 2, 12, 3, 13, 4, 14, 5, 15, 6, 16);
    last.outputAxes = Axes.CHANNELS_LAST;
    assertThat(last.describe(FRAMES)).containsExactly(1, 2, 3, 4, 5, 6, 11, 12, 13, 14, 15, 16);
    Choice timed = new Choice(1, 3, 2, 1, 2);
    timed.mean = last.mean;
    timed.inputAxes = Axes.TIME_FIRST;
    assertThat(timed.describe(FRAMES)).containsExactly(1, 2, 11, 12, 3, 4, 13, 14, 5, 6, 15, 16);
    new Choice(1, 32, 32, 3).isRefused("(1, 32, 32, 3)", "onnx.input-axes=channels-last");
    assertThat(new Choice(1, 3, 32, 3).describe(FRAMES)).hasSize(288);
  }

  /** Each of these would run, with rows or frames in the place of its channels. */
  @Test
  void anAxisThatIsUnlikelyToBeTheChannelsIsNotFilledUnasked() {
    Choice keras = new Choice(0, 0, 0, 3);
    keras.isRefused("(?, ?, ?, 3)", "onnx.input-axes=channels-last", "onnx.channels=1");
    keras.inputAxes = Axes.CHANNELS_LAST;
    assertThat(keras.describe(FRAMES)).containsExactly(1, 1, 1, 2, 2, 2);
    new Choice(1, 16, 3, 4, 4).isRefused("onnx.input-axes=time-first", "onnx.channels=16");
    new Choice(1, 0, 3, 4, 4).isRefused("onnx.input-axes=time-first");
    Choice stacked = new Choice(1, 4, 0, 0);
    stacked.isRefused("five axes", "onnx.channels=4");
    assertThat(ONNX.create(stacked.settings(), PAIR, List.of("a", "b", "c", "d")).seesColour())
        .isTrue();
    stacked.channels = 4;
    assertThat(stacked.describe(FRAMES)).containsExactly(1, 2, 1, 2, 1, 2, 1, 2);
  }

  @Test
  void aGridAveragesEachMap() {
    Choice choice = new Choice(1, 1, 3, 0, 0);
    choice.grid = 1;
    assertThat(choice.describe(FRAMES)).containsExactly(1.5f, 3.5f, 5.5f);
    new Choice(1, 2, 1024, 1024).isRefused("2097152 features", "onnx.grid");
  }

  @Test
  void patchesBecomeAGridWithoutTheClassToken() {
    Choice choice = new Choice(1, 1, 1, 1);
    Tensor tokens = new Tensor(new long[] {1, 3, 2}, new float[] {9, 9, 1, 2, 3, 4});
    FrameSize input = new FrameSize(9, 4);
    choice.grid = 2;
    assertThatThrownBy(() -> new Grids(choice.settings(), input).of(tokens))
        .hasMessageContainingAll("(1, 3, 2)", "onnx.patch");
    choice.patch = 4;
    Tensor grid = new Grids(choice.settings(), input).of(tokens);
    assertThat(grid.shape()).containsExactly(1, 2, 1, 2);
    assertThat(grid.values()).containsExactly(1, 3, 2, 4);
    choice.patch = 2;
    assertThatThrownBy(() -> new Grids(choice.settings(), input).of(tokens))
        .hasMessageContaining("has 8 patches");
  }

  @Test
  void weightsMayLieBesideTheNetworkButNotElsewhere() throws IOException {
    Choice choice = new Choice(1, 1, 1, 2);
    assertThat(choice.settings().filesNamedBy(choice.file)).isEmpty();
    Path file = Files.createDirectory(folder.resolve("inner")).resolve("my net.onnx");
    Path data = file.resolveSibling("my net.onnx.data");
    choice.file = TinyOnnx.writeWithData(file, "my net.onnx.data", 3, 1, 1, 1, 2);
    assertThat(choice.describe(FRAMES)).containsExactly(3, 6);
    assertThat(choice.settings().filesNamedBy(file)).containsExactly(data);
    Files.write(data, new byte[1]);
    choice.isRefused("cannot load");
    Files.delete(data);
    choice.isRefused(data + ", which is missing");
    TinyOnnx.writeWithData(file, "../weights", 3, 1, 1, 1, 2);
    choice.isRefused("outside its own folder");
    assertThat(choice.settings().filesNamedBy(file)).isEmpty();
  }

  @Test
  void unusableNetworksAreRefusedWithTheCure() throws IOException {
    assertThatThrownBy(() -> ONNX.create(ONNX.defaults(), PAIR)).hasMessageContaining("onnx.file");
    new Choice(1, 4, 4).isRefused("(1, 4, 4)", "one frame");
    new Choice(2, 1, 4, 4).isRefused("(2, 1, 4, 4)", "one frame");
    Choice choice = new Choice(1, 1, 1, 2);
    byte[] whole = Files.readAllBytes(choice.file);
    choice.file = Files.write(folder.resolve("cut.onnx"), Arrays.copyOf(whole, whole.length / 2));
    choice.isRefused("cut.onnx is not an ONNX network");
    choice.file = TestVectors.resource("tiny.pt");
    choice.isRefused("the extractor torchscript");
    choice.file = Files.copy(choice.file, folder.resolve("net.pt2"));
    choice.isRefused("torch.export.load");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theRuntimeIsToldToSendNothing() {
    OnnxRuntime.start();
    assertThat(
            Function.getFunction("c", "getenv")
                .invokeString(new Object[] {"ORT_DISABLE_TELEMETRY"}, false))
        .isEqualTo("1");
  }
}
