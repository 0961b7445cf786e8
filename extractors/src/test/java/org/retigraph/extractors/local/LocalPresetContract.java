package org.retigraph.extractors.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.TestMovies;
import org.retigraph.extractors.TestVectors;

/** What every local preset promises, beyond what all extractors do. */
public abstract class LocalPresetContract<S extends Record> extends ExtractorContract<S> {
  /** The local preset with a grid, and with the usual lags. */
  protected abstract S local(int grid);

  @Override
  protected S settings() {
    return local(LocalGrid.DEFAULT.grid());
  }

  /** The one vector of a movie that is a function of column, row and lag. */
  protected static float[] describe(Extractor extractor, FrameSize size, Scene scene) {
    try (FeatureStream stream = extractor.open()) {
      for (int lag = extractor.window() - 1; lag >= 0; lag--) {
        float[] pixels = new float[size.pixels()];
        for (int i = 0; i < pixels.length; i++) {
          pixels[i] = (float) scene.grey(i % size.width(), i / size.width(), lag);
        }
        stream.push(new Frame(size.width(), size.height(), pixels));
      }
      return stream.describe().values();
    }
  }

  /** A movie's grey levels. */
  @FunctionalInterface
  protected interface Scene {
    double grey(int x, int y, int lag);
  }

  /** Later layers spread a response over more places and times. */
  private static IntStream firstChannel(List<Feature> features) {
    return IntStream.range(0, features.size())
        .filter(i -> features.get(i).channel().equals(features.get(0).channel()));
  }

  private static Feature strongest(Extractor extractor, float[] values) {
    List<Feature> features = extractor.layout().features();
    return features.get(
        firstChannel(features).reduce(0, (best, i) -> values[i] > values[best] ? i : best));
  }

  @Test
  void everyFeatureSaysWhereWhenAndWhichWayItLooks() {
    assertThat(provider().create(settings(), size()).layout().features())
        .allSatisfy(feature -> assertThat(feature).hasNoNullFieldsOrPropertiesExcept("cell"));
  }

  @Test
  void aSpotShowsAtItsOwnPlaceAndTimeAndNotFarAway() {
    FrameSize size = new FrameSize(160, 48);
    Extractor extractor = provider().create(local(10), size);
    int shown = extractor.layout().features().get(0).lag() + LocalGrid.DEFAULT.lagStep();
    float[] values =
        describe(
            extractor,
            size,
            (x, y, lag) -> lag == shown && Math.hypot(x - 23.5, y - 39.5) < 4 ? 255 : 0);
    assertThat(strongest(extractor, values).region())
        .isEqualTo(new Feature.Region(39.5, 23.5, 16, 16));
    List<Feature> features = extractor.layout().features();
    double[] power = new double[extractor.window()];
    firstChannel(features).forEach(i -> power[features.get(i).lag()] += values[i] * values[i]);
    assertThat(
            IntStream.range(0, power.length).mapToDouble(lag -> lag * power[lag]).sum()
                / Arrays.stream(power).sum())
        .isCloseTo(shown, within(0.01));
    assertThat(
            IntStream.range(0, values.length).filter(i -> features.get(i).region().column() > 100))
        .isNotEmpty()
        .allMatch(i -> values[i] == 0);
  }

  @Test
  void seesTheNewestFrameAndKeepsContrast() {
    Extractor extractor = provider().create(settings(), size());
    IntToDoubleFunction response =
        contrast -> {
          float[] values =
              describe(extractor, size(), (x, y, lag) -> lag == 0 && x > 20 ? contrast : 0);
          return IntStream.range(0, values.length).mapToDouble(i -> values[i]).sum();
        };
    assertThat(response.applyAsDouble(20))
        .isPositive()
        .isLessThan(response.applyAsDouble(80) / 1.5);
  }

  @Test
  void bordersMakeNoEdge() {
    float[] values = describe(provider().create(settings(), size()), size(), (x, y, lag) -> 200);
    assertThat(values).containsOnly(new float[] {0}, within(1e-3f));
  }

  @ParameterizedTest
  @CsvSource({"1,0", "0,1", "-1,0", "0,-1"})
  void aStillEdgeExcitesTheDirectionInWhichItBrightens(int right, int down) {
    Extractor extractor = provider().create(settings(), size());
    float[] values =
        describe(
            extractor,
            size(),
            (x, y, lag) -> right * (x - 22.5) + down * (y - 18.5) > 0 ? 160 : 120);
    Feature.Direction direction = strongest(extractor, values).direction();
    assertThat(right * direction.x() + down * direction.y()).isGreaterThan(0.8);
  }

  @ParameterizedTest
  @CsvSource({"1,1", "16,1", "2,5"})
  void takesFramesOfAnySize(int width, int height) {
    FrameSize size = new FrameSize(width, height);
    Extractor extractor = provider().create(settings(), size);
    assertThat(
            TestVectors.extract(
                    provider(), settings(), TestMovies.blobs(size, extractor.window(), 1))
                .get(0)
                .values())
        .hasSize(extractor.layout().size());
  }

  @Test
  void describesEachColourPlane() {
    assertThat(provider().create(settings(), size(), List.of("uv", "green")).layout().size())
        .isEqualTo(2 * provider().create(settings(), size()).layout().size());
  }

  @Test
  void isAdvisedWhenTheDefaultIsAtChance() {
    assertThat(provider().adviceAtChance(provider().defaults()).orElseThrow())
        .contains("--set " + provider().name() + ".preset=local");
    assertThat(provider().adviceAtChance(settings())).isEmpty();
  }

  @Test
  void refusesAGridOfNoPlaces() {
    assertThatThrownBy(() -> local(0)).hasMessageContaining("grid must be from 1");
  }
}
