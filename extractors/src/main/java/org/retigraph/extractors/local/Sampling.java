package org.retigraph.extractors.local;

/** Where {@code sift} and {@code sift3d} describe a frame: the values of their {@code preset}. */
public enum Sampling {
  /** At keypoints, wherever those are found. */
  DEFAULT,
  /** At every place of a {@link LocalGrid}. */
  LOCAL
}
