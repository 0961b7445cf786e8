package org.retigraph.extractors.soenet;

import org.retigraph.extractors.local.LocalGrid;

/**
 * The settings of {@code soenet}.
 *
 * @param layer the layer whose sums are the vector; for the local preset, the last of those
 * @param grid the most pooling regions along a frame's longer side. 1 keeps no position, and so the
 *     local preset takes it to mean its usual grid.
 * @param lags for the local preset, as in {@link LocalGrid}; so is {@code lagStep}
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
