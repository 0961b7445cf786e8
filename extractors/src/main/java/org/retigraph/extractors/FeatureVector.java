package org.retigraph.extractors;

import java.util.List;

/**
 * The description of one window.
 *
 * @param values finite, in the layout's order; the receiver owns the array
 * @param keypoints the points that the values describe, if the extractor chooses any
 * @param blank whether the extractor found nothing to describe, so that the values are all zero
 */
public record FeatureVector(float[] values, List<Keypoint> keypoints, boolean blank) {
  public FeatureVector {
    keypoints = List.copyOf(keypoints);
  }

  public static FeatureVector of(float... values) {
    return new FeatureVector(values, List.of(), false);
  }

  public static FeatureVector zeros(int size) {
    return new FeatureVector(new float[size], List.of(), true);
  }
}
