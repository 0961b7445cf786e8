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
      Optional<Double> seconds) {}

  static FeatureChunk of(Chunk frames, List<FeatureVector> vectors, Optional<Double> seconds) {
    FloatBuffer values =
        FloatBuffer.allocate(Math.multiplyExact(vectors.size(), vectors.get(0).values().length));
    Annotations annotations = new Annotations(new TreeSet<>(), new TreeMap<>(), seconds);
    int frame = frames.first();
    for (FeatureVector vector : vectors) {
      values.put(vector.values());
      if (vector.blank()) {
        annotations.blank.add(frame);
      }
      if (!vector.keypoints().isEmpty()) {
        annotations.keypoints.put(frame, vector.keypoints());
      }
      frame++;
    }
    return new FeatureChunk(frames, values.flip(), annotations);
  }
}
