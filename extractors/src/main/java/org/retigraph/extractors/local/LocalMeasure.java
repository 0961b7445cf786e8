package org.retigraph.extractors.local;

import java.util.List;
import org.retigraph.extractors.Feature;

/**
 * What a local preset measures at every sample of a shrunken frame. Immutable. Images and maps are
 * (row, column), and an image runs from 0 for black to 1 for white.
 */
public interface LocalMeasure {
  /** What each map shows. Its lag is that of the middle of the images that it is made from. */
  List<Feature> maps();

  /** How many images the maps depend on, the newest included. */
  int window();

  /** About how much memory one pass holds. */
  long bytes();

  Pass open();

  /** One thread's pass over consecutive images. */
  @FunctionalInterface
  interface Pass {
    /**
     * Takes the next image, which it may keep.
     *
     * @return maps that are never negative and are valid until the next call; none until a whole
     *     window has been taken
     */
    List<float[][]> next(float[][] image);
  }
}
