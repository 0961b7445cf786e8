package org.retigraph.extractors.torchscript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.ReferenceArrays;
import org.retigraph.extractors.TestMovies;
import org.retigraph.extractors.TestVectors;
import org.retigraph.extractors.torchscript.TorchScriptSettings.Input;

/** The network is a 3-D convolution with random weights, pooled to (1, 4, 2, 3, 5). */
class TorchScriptTest extends ExtractorContract<TorchScriptSettings> {
  private static final Optional<Path> TINY = Optional.of(TestVectors.resource("tiny.pt"));

  @TempDir Path folder;

  @Override
  protected TorchScriptProvider provider() {
    return new TorchScriptProvider();
  }

  @Override
  protected TorchScriptSettings settings() {
    return TorchScriptSettings.of(TINY, 8);
  }

  private float[] describe(TorchScriptSettings settings, List<Frame> frames) {
    return TestVectors.extract(provider(), settings, frames).get(0).values();
  }

  @Test
  void framesAreResizedAndScaledAsSet() {
    TorchScriptSettings settings =
        new TorchScriptSettings(
            TINY, 8, Input.VIDEO, Optional.of(30), Optional.of(20), 1, 100, 0.5, 2.5);
    // (150 / 100 - 0.5) / 2.5 = 102 / 255.
    float[] expected =
        describe(
            settings(), Collections.nCopies(8, TestMovies.uniform(new FrameSize(30, 20), 102)));
    assertThat(describe(settings, Collections.nCopies(8, TestMovies.uniform(size(), 150))))
        .containsExactly(expected, within(1e-6f));
  }

  @ParameterizedTest
  @CsvSource({"VIDEO, c1_t2_y0_x1", "IMAGE, c5_y0_x1"})
  void networkGetsEachChannelsFramesOldestFirst(Input input, String lastName) throws IOException {
    TorchScriptSettings settings =
        new TorchScriptSettings(
            scripted("Tensor", "x"), 3, input, Optional.empty(), Optional.empty(), 2, 1, 0, 1);
    List<Frame> frames =
        Stream.of(1, 3, 5).map(v -> new Frame(2, 1, new float[] {v, v + 1})).toList();
    assertThat(describe(settings, frames)).containsExactly(1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6);
    assertThat(provider().create(settings, new FrameSize(2, 1)).layout().features().get(11).name())
        .isEqualTo(lastName);
  }

  @Test
  void planesGoToChannelsIfThereAreAsMany() throws IOException {
    List<Frame> frames =
        Stream.of(1, 5)
            .map(
                v ->
                    new Frame(
                        1, 1, new float[] {v}, List.of(new float[] {v + 1}, new float[] {v + 2})))
            .toList();
    for (int channels : new int[] {1, 2}) {
      TorchScriptSettings settings =
          new TorchScriptSettings(
              scripted("Tensor", "x"),
              2,
              Input.VIDEO,
              Optional.empty(),
              Optional.empty(),
              channels,
              1,
              0,
              1);
      Extractor network = provider().create(settings, new FrameSize(1, 1), List.of("uv", "green"));
      assertThat(network.seesColour()).isEqualTo(channels == 2);
      assertThat(new Extraction(Movie.of(frames), network, false).all(1).get(0).values())
          .containsExactly(channels == 2 ? new float[] {2, 6, 3, 7} : new float[] {1, 5});
    }
  }

  @Test
  void aDictionaryKeepsItsOrderAndNamesItsOutputs() {
    TorchScriptSettings settings =
        TorchScriptSettings.of(Optional.of(TestVectors.resource("dict.pt")), 1);
    assertThat(describe(settings, List.of(TestMovies.uniform(size(), 9))))
        .containsExactly(1, 2, 3, 4);
    assertThat(provider().create(settings, size()).layout().features().get(3).name())
        .isEqualTo("out3_avgpool_f0");
  }

  @Test
  void aListOfTensorsIsJoined() throws IOException {
    assertThat(
            describe(
                TorchScriptSettings.of(scripted("List[Tensor]", "[x, torch.neg(x)]"), 1),
                List.of(new Frame(1, 1, new float[] {255}))))
        .containsExactly(1, -1);
  }

  @Test
  void severalOutputsOfAnyTypeAndStrideAreJoined() throws IOException {
    TorchScriptSettings settings =
        TorchScriptSettings.of(
            scripted("Tuple[Tensor, Tensor]", "(torch.transpose(x, 3, 4), torch.argmax(x))"), 1);
    List<Frame> frames = List.of(new Frame(2, 2, new float[] {0, 51, 102, 255}));
    assertThat(describe(settings, frames)).containsExactly(0, 0.4f, 0.2f, 1, 3);
    assertThat(provider().create(settings, new FrameSize(2, 2)).layout().features())
        .extracting(Feature::name)
        .endsWith("out0_c0_t0_y1_x1", "out1_f0");
  }

  @ParameterizedTest
  @CsvSource({"int, 3", "NoneType, None", "str, \"three\"", "Tensor, 'torch.zeros([0])'"})
  void networkThatReturnsNoTensorValuesIsRefused(String type, String result) throws IOException {
    assertRefused(TorchScriptSettings.of(scripted(type, result), 1), "scripted.pt", "tensor");
  }

  /** Writes a TorchScript archive whose network returns an expression in its input x. */
  private Optional<Path> scripted(String type, String expression) throws IOException {
    String code =
        """
        class Net(Module):
          __parameters__ = []
          __buffers__ = []
          training : bool
          def forward(self: __torch__.Net, x: Tensor) -> %s:
            return %s
        """
            .formatted(type, expression);
    Map<String, String> entries =
        Map.of(
            "version", "3\n",
            "constants.pkl", "\u0080\2).",
            "data.pkl", "\u0080\2c__torch__\nNet\n)\u0081}(X\10\0\0\0training\u0089ub.",
            "code/__torch__.py", code);
    Path file = folder.resolve("scripted.pt");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry("net/" + entry.getKey()));
        zip.write(entry.getValue().getBytes(StandardCharsets.ISO_8859_1));
      }
    }
    return Optional.of(file);
  }

  @Test
  void layoutTilesTheWindowAndFrame() {
    List<Feature> features =
        provider().create(settings(), new FrameSize(50, 30)).layout().features();
    assertThat(features.get(119))
        .isEqualTo(
            Feature.named("c3_t1_y2_x4")
                .withChannel("c3")
                .withLag(1)
                .withRegion(new Feature.Region(24.5, 44.5, 10, 10)));
    assertThat(features.get(0).lag()).isEqualTo(5);
  }

  @Test
  void unusableNetworksAreRefusedWithTheCure() throws IOException {
    assertRefused(provider().defaults(), "torchscript.file");
    assertRefused(
        new TorchScriptSettings(
            TINY, 8, Input.VIDEO, Optional.empty(), Optional.empty(), 3, 255, 0, 1),
        "[1, 3, 8, 37, 53]",
        "torchscript.window");
    assertRefused(
        TorchScriptSettings.of(Optional.of(Files.copy(TINY.get(), folder.resolve("net.pt2"))), 8),
        "torch.export.load",
        "--extractor onnx");
    Path cut =
        Files.write(folder.resolve("cut.pt"), Arrays.copyOf(Files.readAllBytes(TINY.get()), 3000));
    for (Path file :
        List.of(
            cut,
            TestVectors.resource("standin_zip.pyth"),
            TestVectors.resource("standin_legacy.pyth"))) {
      assertRefused(
          TorchScriptSettings.of(Optional.of(file), 8), file.toString(), "torch.jit.trace");
    }
  }

  @Test
  void fileMayHaveAnyName() throws IOException {
    Files.copy(TestVectors.resource("standin_zip.pyth"), folder.resolve("my net.pt"));
    Path file = Files.copy(TINY.get(), folder.resolve("my net"));
    assertThat(
            provider().create(TorchScriptSettings.of(Optional.of(file), 8), size()).layout().size())
        .isEqualTo(120);
  }

  private void assertRefused(TorchScriptSettings settings, String... words) {
    assertThatThrownBy(() -> provider().create(settings, size()))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  @Tag("reference")
  void matchesPyTorch() {
    List<FeatureVector> vectors =
        TestVectors.extract(provider(), settings(), ReferenceArrays.frames("slowfast/movie.npy"));
    double error =
        TestVectors.largestError(vectors, ReferenceArrays.rows("torchscript/features.npy"));
    assertThat(error).isLessThan(1e-5);
  }
}
