package org.retigraph.pipeline.simulate;

import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;

/** The size of a simulated recording; the movie plays at 60 Hz. */
public record SimulationSettings(FrameSize size, int frames, int cells, int repeats, long seed) {
  public static final SimulationSettings DEFAULT =
      new SimulationSettings(new FrameSize(96, 64), 3000, 10, 10, 0);

  public SimulationSettings {
    if (size.width() < 16
        || size.height() < 16
        || size.width() % 2 != 0
        || size.height() % 2 != 0) {
      throw new InputException(
          "A simulated frame's sides must be even and at least 16, not " + size + ".");
    }
    if (frames < 2 || cells < 1 || repeats < 1 || (double) frames * cells * repeats > 1e9) {
      throw new InputException(
          "A simulation needs at least 2 frames, a cell and a repeat, and at most 1e9 bins in"
              + " all.");
    }
  }
}
