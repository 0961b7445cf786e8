package org.retigraph.extractors;

import java.util.List;
import java.util.stream.IntStream;

/** The meaning of each element of an extractor's vectors, in order. */
public record Layout(List<Feature> features) {
  public Layout {
    features = List.copyOf(features);
    if (features.isEmpty()) {
      throw new IllegalArgumentException("a layout needs at least one feature");
    }
  }

  /** Features of which nothing is known but their position: f0, f1 and so on. */
  public static Layout numbered(int size) {
    return new Layout(IntStream.range(0, size).mapToObj(i -> Feature.named("f" + i)).toList());
  }

  public int size() {
    return features.size();
  }
}
