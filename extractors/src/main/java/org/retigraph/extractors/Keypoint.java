package org.retigraph.extractors;

import java.util.List;

/**
 * A point that a vector describes.
 *
 * @param x column in the movie's pixels
 * @param y row in the movie's pixels
 * @param lag frames before the newest one
 * @param scale the Gaussian's sigma, in pixels
 * @param axes the descriptor's axes in the movie's (x, y, t): two for an image, three for a volume
 */
public record Keypoint(double x, double y, int lag, double scale, List<Feature.Direction> axes) {
  public Keypoint {
    axes = List.copyOf(axes);
  }
}
