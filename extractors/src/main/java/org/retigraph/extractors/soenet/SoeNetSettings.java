package org.retigraph.extractors.soenet;

import org.retigraph.extractors.local.LocalGrid;

/**
 * The settings of {@code soenet}.
 *
 * @param layer from 1 to 5, the layer whose sums are the vector. The local preset takes all layers
 *     up to it.
 * @param preset {@code default}, {@code local} or {@code thesis}. The last stretches each frame's
 *     contrast and resizes it to 200 x 200.
 * @param grid the most pooling regions along the longer side. 1 keeps no position, and the local
 *     preset takes it to mean 6.
 * @param lags for the local preset, how many lags a vector holds
 * @param lagStep for the local preset, the frames from one lag to the next
 */
public record SoeNetSettings(int layer, Preset preset, int grid, int lags, int lagStep) {
  /** How frames are prepared, and what is kept of them. */
  public enum Preset {
    /** Frames enter as they are. */
    DEFAULT,
    /** Each frame's contrast is stretched, and it is resized to 200 x 200. */
    THESIS,
    /** Energies on a grid of places, from the last few frames. */
    LOCAL
  }

  public SoeNetSettings {
    if (layer < 1 || layer > 5) {
      throw new IllegalArgumentException("layer must be from 1 to 5");
    }
    LocalGrid.check(grid, lags, lagStep);
  }

  public SoeNetSettings(int layer, Preset preset, int grid) {
    this(layer, preset, grid, LocalGrid.DEFAULT.lags(), LocalGrid.DEFAULT.lagStep());
  }

  LocalGrid localGrid() {
    return new LocalGrid(gridLeftAtDefault() ? LocalGrid.DEFAULT.grid() : grid, lags, lagStep);
  }

  /**
   * All presets share one default, which suits only the others. Experiment files and models store
   * it as they store a choice, so their local features rest on this reading.
   */
  private boolean gridLeftAtDefault() {
    return grid == 1;
  }
}
