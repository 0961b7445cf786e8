package org.retigraph.pipeline.stage.extract;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.retigraph.extractors.Chunk;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Keypoint;

/**
 * The vectors of some consecutive frames.
 *
 * @param values vector after vector; mapped from a file if direct, and otherwise on the heap
 */
public record FeatureChunk(Chunk frames, FloatBuffer values, Annotations annotations) {
  /**
   * What an extractor says about frames besides their values.
   *
   * @param blank the frames in which it found nothing to describe
   * @param keypoints those of each frame that has any
   * @param seconds the CPU time that it took, if they were not read from a file
   */
  public record Annotations(
      SortedSet<Integer> blank,
      SortedMap<Integer, List<Keypoint>> keypoints,
      Optional<Double> seconds) {
    /** Those of some vectors, the first of which is that of {@code firstFrame}. */
    static Annotations of(List<FeatureVector> vectors, int firstFrame) {
      Annotations annotations = new Annotations(new TreeSet<>(), new TreeMap<>(), Optional.empty());
      for (int i = 0; i < vectors.size(); i++) {
        if (vectors.get(i).blank()) {
          annotations.blank.add(firstFrame + i);
        }
        if (!vectors.get(i).keypoints().isEmpty()) {
          annotations.keypoints.put(firstFrame + i, vectors.get(i).keypoints());
        }
      }
      return annotations;
    }
  }

  static FeatureChunk of(Chunk frames, List<FeatureVector> vectors) {
    FloatBuffer values =
        FloatBuffer.allocate(Math.multiplyExact(vectors.size(), vectors.get(0).values().length));
    vectors.forEach(vector -> values.put(vector.values()));
    return new FeatureChunk(frames, values.flip(), Annotations.of(vectors, frames.first()));
  }

  FeatureChunk costing(double seconds) {
    return new FeatureChunk(
        frames,
        values,
        new Annotations(annotations.blank, annotations.keypoints, Optional.of(seconds)));
  }

  /** The vector of one of its frames. */
  FloatBuffer vector(int frame) {
    int width = values.limit() / frames.length();
    return values.slice((frame - frames.first()) * width, width);
  }
}
