package org.retigraph.pipeline.stage.extract;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.model.data.Vectors;

/** One extractor's vectors, in frame order. */
public record FeatureBlock(FeatureInfo info, List<FeatureVector> vectors) {
  public FeatureBlock {
    vectors = List.copyOf(vectors);
    if (vectors.size() != info.count()) {
      throw new IllegalArgumentException(
          vectors.size() + " vectors for " + info.count() + " frames");
    }
  }

  /** The vector of a frame. Frames before the first have none and repeat it; do not use them. */
  public FeatureVector at(int frame) {
    return vectors.get(Math.max(0, frame - info.firstFrame()));
  }

  /** Row t is {@code at(t)}. */
  Vectors timeline() {
    return Vectors.of(
        IntStream.range(0, info.frames())
            .mapToObj(frame -> at(frame).values())
            .toArray(float[][]::new));
  }
}
