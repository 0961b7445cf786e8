package org.retigraph.model.rate.atlas;

/**
 * The top left corner of the part of a movie that a model sees, in the movie's pixels. It is not
 * the movie's own if that was cropped, or if its edge cuts the first checks.
 */
public record Corner(double top, double left) {
  /** The middle of the first pixel is at 0. */
  static final Corner OF_MOVIE = new Corner(-0.5, -0.5);
}
