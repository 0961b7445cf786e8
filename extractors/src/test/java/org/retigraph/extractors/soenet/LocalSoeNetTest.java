package org.retigraph.extractors.soenet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.TestMovies;
import org.retigraph.extractors.TestVectors;
import org.retigraph.extractors.local.LocalMeasure;
import org.retigraph.extractors.local.LocalPresetContract;

class LocalSoeNetTest extends LocalPresetContract<SoeNetSettings> {
  @Override
  protected SoeNetProvider provider() {
    return new SoeNetProvider();
  }

  @Override
  protected SoeNetSettings local(int grid) {
    return new SoeNetSettings(2, SoeNetSettings.Preset.LOCAL, grid);
  }

  @Test
  void theDefaultGridOfOneMeansTheUsualLocalGrid() {
    assertThat(provider().create(local(1), size()).layout())
        .isEqualTo(provider().create(settings(), size()).layout());
  }

  @Test
  void everyLayerStreams() {
    SoeNetSettings deep = new SoeNetSettings(5, SoeNetSettings.Preset.LOCAL, 2, 1, 1);
    List<Frame> frames = TestMovies.blobs(new FrameSize(9, 6), 24, 1);
    List<FeatureVector> streamed = TestVectors.extract(provider(), deep, frames);
    assertThat(streamed.get(3).values())
        .hasSize(5 * Shape.PATHS * 2)
        .doesNotContain(0)
        .isEqualTo(TestVectors.extract(provider(), deep, frames.subList(3, 24)).get(0).values());
  }

  @ParameterizedTest
  @CsvSource({"9,4", "3,14"})
  void matchesItsSlowTwin(int width, int height) {
    FrameSize size = new FrameSize(width, height);
    SplittableRandom random = new SplittableRandom(1);
    double[][][] movie = new double[9][height][];
    LocalMeasure.Pass pass = new LocalEnergies(size, 2).open();
    List<float[][]> maps = List.of();
    for (double[][] frame : movie) {
      Arrays.setAll(frame, y -> random.doubles(width).toArray());
      float[][] image = new float[height][width];
      for (int i = 0; i < size.pixels(); i++) {
        image[i / width][i % width] = (float) frame[i / width][i % width];
      }
      maps = pass.next(image);
    }
    double[][][] expected = PlainLocalEnergies.maps(movie);
    assertThat(maps).hasSize(expected.length);
    for (int map = 0; map < expected.length; map++) {
      for (int i = 0; i < size.pixels(); i++) {
        double value = expected[map][i / width][i % width];
        assertThat((double) maps.get(map)[i / width][i % width])
            .isCloseTo(value, within(1e-8 + 1e-3 * value));
      }
    }
  }
}
