package org.retigraph.extractors.soenet;

/**
 * The settings of {@code soenet}.
 *
 * @param layer the layer whose sums are the vector
 * @param preset how frames are prepared
 * @param grid the most pooling regions along a frame's longer side; 1 keeps no position
 */
public record SoeNetSettings(int layer, Preset preset, int grid) {
  /** How frames are prepared. */
  public enum Preset {
    /** Frames enter as they are. */
    DEFAULT,
    /** Each frame's contrast is stretched, and it is resized to 200 x 200. */
    THESIS
  }

  public SoeNetSettings {
    if (layer < 1 || layer > 5 || grid < 1 || grid > 64) {
      throw new IllegalArgumentException("layer must be from 1 to 5, and grid from 1 to 64");
    }
  }
}
