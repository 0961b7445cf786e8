package org.retigraph.extractors;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Makes and compares feature vectors. */
public final class TestVectors {
  private TestVectors() {}

  public static <S extends Record> List<FeatureVector> extract(
      ExtractorProvider<S> provider, S settings, List<Frame> frames) {
    return new Extraction(Movie.of(frames), provider.create(settings, frames.get(0).size()), false)
        .all(2);
  }

  /** A file among the test resources. */
  public static Path resource(String name) {
    try {
      return Path.of(TestVectors.class.getResource("/" + name).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  public static double cosine(float[] a, float[] b) {
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  }

  private static double dot(float[] a, float[] b) {
    assertThat(a).hasSameSizeAs(b);
    return IntStream.range(0, a.length).mapToDouble(i -> (double) a[i] * b[i]).sum();
  }

  /** The largest absolute difference between any two matching elements. */
  public static double largestError(List<FeatureVector> actual, float[][] expected) {
    assertThat(actual).hasSameSizeAs(expected);
    double largest = 0;
    for (int row = 0; row < expected.length; row++) {
      float[] values = actual.get(row).values();
      assertThat(values).hasSameSizeAs(expected[row]);
      for (int i = 0; i < values.length; i++) {
        largest = Math.max(largest, Math.abs(values[i] - expected[row][i]));
      }
    }
    return largest;
  }
}
