package org.retigraph.extractors.sift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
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
import org.retigraph.testing.ReferenceData;

class SiftTest extends ExtractorContract<SiftProvider.Settings> {
  private static final FrameSize DIGIT = new FrameSize(28, 28);

  @Override
  protected SiftProvider provider() {
    return new SiftProvider();
  }

  @Test
  void frameWithoutKeypointsIsBlank() {
    FeatureVector vector =
        TestVectors.extract(provider(), settings(), List.of(TestMovies.uniform(DIGIT, 90))).get(0);
    assertThat(vector.blank()).isTrue();
    assertThat(vector.values()).hasSize(256).containsOnly(0);
  }

  @Test
  void tinyFramesAreRefusedWithTheLeastSize() {
    assertThatThrownBy(() -> provider().create(settings(), new FrameSize(30, 7)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("at least 8 x 8");
  }

  /** Rebuilds each descriptor, roughly, from nothing but the layout, the keypoint and the image. */
  @Test
  void layoutAndKeypointsSayWhereAndWhichWayEachBinLooks() {
    FrameSize size = new FrameSize(90, 70);
    List<Feature> features = provider().create(settings(), size).layout().features();
    List<Frame> frames =
        IntStream.range(0, 8).mapToObj(seed -> TestMovies.blobs(size, 1, seed).get(0)).toList();
    List<FeatureVector> vectors = TestVectors.extract(provider(), settings(), frames);
    for (int i = 0; i < frames.size(); i++) {
      float[] rebuilt = new float[features.size()];
      for (int j = 0; j < rebuilt.length; j++) {
        Feature feature = features.get(j);
        rebuilt[j] =
            gradientIn(
                frames.get(i), vectors.get(i).keypoints().get(feature.cell().keypoint()), feature);
      }
      assertThat(TestVectors.cosine(rebuilt, vectors.get(i).values())).isGreaterThan(0.85);
    }
  }

  /** The root of the gradient in a feature's cell and direction; cells are 3 sigmas apart. */
  private static float gradientIn(Frame frame, Keypoint point, Feature feature) {
    Feature.Direction u = point.axes().get(0);
    Feature.Direction v = point.axes().get(1);
    double sum = 0;
    for (int y = 1; y < frame.height() - 1; y++) {
      for (int x = 1; x < frame.width() - 1; x++) {
        double across = ((x - point.x()) * u.x() + (y - point.y()) * u.y()) / (3 * point.scale());
        double down = ((x - point.x()) * v.x() + (y - point.y()) * v.y()) / (3 * point.scale());
        double share =
            tent(across + 1.5 - feature.cell().x()) * tent(down + 1.5 - feature.cell().y());
        if (share > 0) {
          double gx = frame.at(y, x + 1) - frame.at(y, x - 1);
          double gy = frame.at(y + 1, x) - frame.at(y - 1, x);
          double turn =
              Math.atan2(gx * v.x() + gy * v.y(), gx * u.x() + gy * u.y())
                  - Math.atan2(feature.direction().y(), feature.direction().x());
          sum +=
              share
                  * Math.hypot(gx, gy)
                  * tent(Math.IEEEremainder(turn, 2 * Math.PI) * 4 / Math.PI);
        }
      }
    }
    return (float) Math.sqrt(sum / (point.scale() * point.scale()));
  }

  private static double tent(double distance) {
    return Math.max(0, 1 - Math.abs(distance));
  }

  @Test
  @Tag("reference")
  void mnistMatchesOpenCvInPython() throws IOException {
    byte[] labels = unzip("t10k-labels-idx1-ubyte.gz", 8);
    byte[] pixels = unzip("t10k-images-idx3-ubyte.gz", 16);
    List<Integer> digits =
        IntStream.range(0, labels.length).filter(i -> labels[i] <= 1).boxed().toList();
    List<FeatureVector> vectors =
        TestVectors.extract(
            provider(), settings(), digits.stream().map(i -> digit(pixels, i)).toList());
    float[][] expected = ReferenceArrays.rows("sift/sift01_features.npy");
    List<double[]> keypoints = ReferenceArrays.table("sift/sift01_keypoints.csv");
    int shared = 0;
    int close = 0;
    for (int row = 0; row < expected.length; row++) {
      double[] facts = keypoints.get(row);
      FeatureVector vector = vectors.get(digits.indexOf((int) facts[0]));
      shared += vector.blank() ? 0 : 1;
      if (TestVectors.cosine(vector.values(), expected[row]) > 0.9999) {
        close++;
        Keypoint second = vector.keypoints().get(1);
        assertThat(new double[] {second.x(), second.y(), 2 * second.scale()})
            .containsExactly(Arrays.copyOfRange(facts, 7, 10), within(0.01));
      }
    }
    long kept = vectors.stream().filter(vector -> !vector.blank()).count();
    assertThat((kept - shared) + (expected.length - shared)).isLessThanOrEqualTo(5);
    assertThat((double) close / expected.length).isGreaterThanOrEqualTo(0.995);
  }

  private static Frame digit(byte[] all, int index) {
    float[] pixels = new float[DIGIT.pixels()];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = Byte.toUnsignedInt(all[index * pixels.length + i]);
    }
    return new Frame(DIGIT.width(), DIGIT.height(), pixels);
  }

  private static byte[] unzip(String name, int headerBytes) throws IOException {
    try (InputStream stream =
        new GZIPInputStream(Files.newInputStream(ReferenceData.file("data/mnist/" + name)))) {
      stream.skipNBytes(headerBytes);
      return stream.readAllBytes();
    }
  }
}
