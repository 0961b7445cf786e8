package org.retigraph.extractors.soenet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.ReferenceArrays;
import org.retigraph.extractors.Scanlines;
import org.retigraph.extractors.TestMovies;
import org.retigraph.extractors.TestVectors;
import org.retigraph.extractors.soenet.SoeNetSettings.Preset;

class SoeNetTest extends ExtractorContract<SoeNetSettings> {
  private static final String MOVIE = "slowfast/movie.npy";

  @Override
  protected SoeNetProvider provider() {
    return new SoeNetProvider();
  }

  @Override
  protected FrameSize size() {
    return new FrameSize(23, 15);
  }

  private List<FeatureVector> extract(int layer, Preset preset, List<Frame> frames) {
    return TestVectors.extract(provider(), new SoeNetSettings(layer, preset, 1), frames);
  }

  @ParameterizedTest
  @CsvSource({"1, 20, 13, 1", "1, 17, 30, 5", "2, 19, 14, 3"})
  void equalsThePlainNetworkAfterSliding(int layer, int width, int height, int grid) {
    FrameSize size = new FrameSize(width, height);
    List<Frame> frames = TestMovies.blobs(size, 44, layer);
    float[] fast =
        TestVectors.extract(provider(), new SoeNetSettings(layer, Preset.DEFAULT, grid), frames)
            .get(2)
            .values();
    double[] slow = PlainSoeNet.describe(frames.subList(2, 44), layer, size.boundedBy(grid));
    assertThat(fast).hasSameSizeAs(slow);
    for (int i = 0; i < slow.length; i++) {
      assertThat((double) fast[i]).isCloseTo(slow[i], within(1e-4 * slow[i] + 1e-7));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void reuseIsExactHoweverOftenAStreamIsAsked(int layer) {
    List<Frame> frames = TestMovies.blobs(size(), 46, 7);
    try (FeatureStream stream =
        provider().create(new SoeNetSettings(layer, Preset.DEFAULT, 1), size()).open()) {
      frames.subList(0, 42).forEach(stream::push);
      assertThat(stream.describe().values()).isEqualTo(stream.describe().values());
      for (int end : new int[] {43, 45, 46}) {
        frames.subList(end == 45 ? 43 : end - 1, end).forEach(stream::push);
        assertThat(stream.describe().values())
            .isEqualTo(
                extract(layer, Preset.DEFAULT, frames.subList(end - 42, end)).get(0).values());
      }
    }
  }

  /** The tiles are cut on all sides, differ in height, and straddle the grid's regions. */
  @Test
  void tilesGiveTheValuesOfWholeFrames() {
    FrameSize size = new FrameSize(77, 21);
    List<Frame> frames = TestMovies.blobs(size, 43, 5);
    List<FeatureVector> whole =
        TestVectors.extract(provider(), new SoeNetSettings(2, Preset.DEFAULT, 7), frames);
    Supplier<TiledLayers> open =
        () -> new TiledLayers(Shape.ofInput(size), size.boundedBy(7), new FrameSize(26, 8));
    TiledLayers tiled = open.get();
    float[] first = tiled.describe(frames.subList(0, 42), false);
    float[] slid = tiled.describe(frames.subList(1, 43), true);
    assertMatches(FeatureVector.of(first), whole.get(0).values());
    assertMatches(FeatureVector.of(slid), whole.get(1).values());
    assertThat(slid).isEqualTo(open.get().describe(frames.subList(1, 43), false));
  }

  @Test
  void framesOf720pNeedUnder200Megabytes() {
    assertThat(provider().create(settings(), new FrameSize(1280, 720)).streamBytes())
        .isLessThan(200L << 20);
  }

  @Test
  void strongestFeatureOnAnEdgePointsUpItsGradient() {
    FrameSize size = new FrameSize(45, 45);
    float[] pixels = new float[size.pixels()];
    for (int y = 0; y < size.height(); y++) {
      Arrays.fill(pixels, y * size.width() + 23, (y + 1) * size.width(), 200);
    }
    SoeNetSettings settings = new SoeNetSettings(1, Preset.DEFAULT, 45);
    float[] values =
        TestVectors.extract(
                provider(), settings, Collections.nCopies(42, new Frame(45, 45, pixels)))
            .get(0)
            .values();
    List<Feature> features = provider().create(settings, size).layout().features();
    int strongest =
        IntStream.range(0, values.length)
            .boxed()
            .filter(
                i ->
                    features.get(i).region().row() == 22 && features.get(i).region().column() == 22)
            .max(Comparator.comparingDouble(i -> values[i]))
            .orElseThrow();
    assertThat(features.get(strongest).direction().x()).isGreaterThan(0.9);
  }

  @Test
  void theStoredDefaultGridMeansTheLocalPresetsUsualOne() {
    assertThat(new SoeNetSettings(2, Preset.LOCAL, 1).localGrid().grid()).isEqualTo(6);
    assertThat(new SoeNetSettings(2, Preset.LOCAL, 2).localGrid().grid()).isEqualTo(2);
  }

  @Test
  void unusableSizesAndSettingsAreRefused() {
    assertThatThrownBy(() -> provider().create(settings(), new FrameSize(12, 40)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("at least 13 x 13");
    assertThatThrownBy(() -> provider().create(settings(), new FrameSize(8000, 8000)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("Scale the movie down");
    assertThatThrownBy(
            () ->
                provider().create(new SoeNetSettings(2, Preset.THESIS, 64), new FrameSize(64, 64)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("soenet.grid");
    assertThatThrownBy(() -> new SoeNetSettings(6, Preset.DEFAULT, 1))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  @Tag("reference")
  void thesisFramesMatchMatplotlibAndOpenCvExactly() {
    List<Frame> movie = ReferenceArrays.frames(MOVIE);
    Frame faint = movie.get(10);
    for (int i = 0; i < faint.pixels().length; i++) {
      faint.pixels()[i] = (float) Math.floor(faint.pixels()[i] / 2) + 40;
    }
    assertThat(
            Stream.of(movie.get(0), movie.get(24), movie.get(47), faint)
                .map(ThesisFrames::prepare)
                .toArray())
        .isEqualTo(
            ReferenceArrays.frames("soenet/prepared.npy").stream().map(Scanlines::of).toArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  @Tag("reference")
  void defaultPresetMatchesTheOriginalOnARawBlock(int layer) {
    List<Frame> block = new ArrayList<>();
    for (Frame frame : ReferenceArrays.frames(MOVIE).subList(0, 42)) {
      FloatBuffer pixels = FloatBuffer.allocate(45 * 31);
      IntStream.rangeClosed(40, 70)
          .forEach(y -> pixels.put(frame.pixels(), y * frame.width() + 60, 45));
      block.add(new Frame(45, 31, pixels.array()));
    }
    assertMatches(
        extract(layer, Preset.DEFAULT, block).get(0),
        ReferenceArrays.rows("soenet/small_layer" + layer + ".npy")[0]);
  }

  /** Layer 5 passes through layers 3 and 4, which take seconds at this size. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  @Tag("reference")
  void thesisPresetMatchesTheOriginal(int layer) {
    // The rows are the windows that end at frames 41, 44 and 47, or only the first of these.
    float[][] expected = ReferenceArrays.rows("soenet/layer" + layer + ".npy");
    List<FeatureVector> vectors =
        extract(
            layer,
            Preset.THESIS,
            ReferenceArrays.frames(MOVIE).subList(0, 39 + 3 * expected.length));
    for (int row = 0; row < expected.length; row++) {
      assertMatches(vectors.get(3 * row), expected[row]);
    }
  }

  private static void assertMatches(FeatureVector vector, float[] expected) {
    assertThat(vector.values()).hasSameSizeAs(expected);
    double error =
        IntStream.range(0, expected.length)
            .mapToDouble(i -> Math.abs(vector.values()[i] / (double) expected[i] - 1))
            .max()
            .orElseThrow();
    assertThat(error).isLessThan(1e-4);
  }
}
