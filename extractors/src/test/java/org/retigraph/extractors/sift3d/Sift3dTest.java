package org.retigraph.extractors.sift3d;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Keypoint;
import org.retigraph.extractors.ReferenceArrays;
import org.retigraph.extractors.TestMovies;
import org.retigraph.extractors.TestVectors;

class Sift3dTest extends ExtractorContract<Sift3dProvider.Settings> {
  @Override
  protected Sift3dProvider provider() {
    return new Sift3dProvider();
  }

  @Test
  void uniformWindowIsBlank() {
    List<Frame> frames = Collections.nCopies(32, TestMovies.uniform(size(), 200));
    assertThat(TestVectors.extract(provider(), settings(), frames).get(0).blank()).isTrue();
  }

  @Test
  void tinyFramesAndWrongWindowsAreRefused() {
    assertThatThrownBy(() -> provider().create(settings(), new FrameSize(7, 30)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("at least 8 x 8");
    assertThatThrownBy(
            () ->
                provider()
                    .keypoints(settings(), size())
                    .allKeypoints(TestMovies.blobs(size(), 31, 0)))
        .hasMessageContaining("expected 32 frames of 53 x 37, got 31");
  }

  @ParameterizedTest
  @CsvSource({"8, 8, 8", "9, 31, 9", "40, 17, 16", "35, 46, 32", "21, 100, 19"})
  void outwardSearchFindsTheNearestOfAllKeypoints(int width, int height, int window) {
    Sift3dProvider.Settings settings = new Sift3dProvider.Settings(window);
    FrameSize size = new FrameSize(width, height);
    List<Frame> frames = TestMovies.blobs(size, window + 3, width);
    List<FeatureVector> central = TestVectors.extract(provider(), settings, frames);
    Comparator<FeatureVector> nearer =
        Comparator.comparingDouble(
            vector -> {
              double[] place = place(vector, window);
              return Math.pow(place[0] - (width >> 1), 2)
                  + Math.pow(place[1] - (height >> 1), 2)
                  + Math.pow(place[2] - (window >> 1), 2);
            });
    for (int start = 0; start < central.size(); start++) {
      FeatureVector expected =
          provider()
              .keypoints(settings, size)
              .allKeypoints(frames.subList(start, start + window))
              .stream()
              .sorted(nearer)
              .findFirst()
              .orElse(FeatureVector.zeros(768));
      assertThat(central.get(start).keypoints()).isEqualTo(expected.keypoints());
      assertThat(central.get(start).values()).isEqualTo(expected.values());
    }
  }

  @Test
  @Tag("reference")
  void centralKeypointsMatchSift3d() throws IOException {
    List<FeatureVector> vectors =
        TestVectors.extract(provider(), settings(), ReferenceArrays.frames("sift3d/movie.npy"));
    float[][] descriptors = ReferenceArrays.rows("sift3d/centre.npy");
    List<double[]> table = ReferenceArrays.table("sift3d/centre.csv");
    assertThat(vectors).hasSameSizeAs(descriptors);
    for (int i = 0; i < descriptors.length; i++) {
      assertMatches(vectors.get(i), Arrays.copyOfRange(table.get(i), 3, 18), descriptors[i]);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {31, 39, 47})
  @Tag("reference")
  void allKeypointsMatchSift3d(int end) throws IOException {
    List<Frame> frames = ReferenceArrays.frames("sift3d/movie.npy").subList(end - 31, end + 1);
    List<FeatureVector> found =
        provider().keypoints(settings(), frames.get(0).size()).allKeypoints(frames);
    float[][] descriptors = ReferenceArrays.rows("sift3d/descriptors_" + end + ".npy");
    List<double[]> table = ReferenceArrays.table("sift3d/keypoints_" + end + ".csv");
    List<Integer> matches = new ArrayList<>();
    for (FeatureVector vector : found) {
      for (int row = 0; row < table.size(); row++) {
        double[] facts = table.get(row);
        if (Arrays.equals(place(vector, 32), Arrays.copyOf(facts, 3))
            && Math.abs(vector.keypoints().get(0).scale() - facts[5]) < 1e-4) {
          assertMatches(vector, facts, descriptors[row]);
          matches.add(row);
        }
      }
    }
    // Rounding can add or remove one keypoint.
    assertThat(matches)
        .isSorted()
        .hasSizeGreaterThanOrEqualTo(Math.max(found.size(), table.size()) - 1);
  }

  private static double[] place(FeatureVector vector, int window) {
    Keypoint point = vector.keypoints().get(0);
    return new double[] {point.x(), point.y(), window - 1 - point.lag()};
  }

  /** The facts are x, y, t, octave, level, scale, and a matrix whose columns are the axes. */
  private static void assertMatches(FeatureVector vector, double[] facts, float[] descriptor) {
    Keypoint point = vector.keypoints().get(0);
    assertThat(place(vector, 32)).containsExactly(Arrays.copyOf(facts, 3));
    assertThat(point.scale()).isCloseTo(facts[5], within(1e-6));
    for (int i = 0; i < 3; i++) {
      Feature.Direction axis = point.axes().get(i);
      assertThat(new double[] {axis.x(), axis.y(), axis.t()})
          .containsExactly(new double[] {facts[6 + i], facts[9 + i], facts[12 + i]}, within(1e-5));
    }
    assertThat(TestVectors.cosine(vector.values(), descriptor)).isGreaterThan(0.9999);
  }

  @Test
  void anEvenGreyHasNoKeypoint() {
    for (int level : new int[] {7, 128, 255}) {
      List<Frame> frames =
          Collections.nCopies(32, TestMovies.uniform(new FrameSize(32, 32), level));
      assertThat(TestVectors.extract(provider(), provider().defaults(), frames).get(0).blank())
          .isTrue();
    }
  }
}
