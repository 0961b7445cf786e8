package org.retigraph.model.trains;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All cells' pasts in one stretch, taken through it bin by bin. For one thread. */
final class Population {
  private final List<CellFilters> cells;
  private final Past[] pasts;

  /** By cell, its past as the control sees it. That is the same unless some frames are missing. */
  private final Past[] blind;

  private final float[] surplus;
  private final float[] inputs = new float[Past.INPUTS];

  /** The past whose inputs are held. */
  private @Nullable Past held;

  Population(Basis basis, List<CellFilters> cells, Stretch stretch) {
    this.cells = cells;
    pasts = new Past[cells.size()];
    Arrays.setAll(
        pasts, cell -> new Past(basis, Basis.TRACES, stretch, cell, cells.get(cell).mean()));
    blind = new Past[pasts.length];
    Arrays.setAll(
        blind,
        cell ->
            stretch.missing()[cell].isEmpty()
                ? pasts[cell]
                : Past.blind(basis, stretch, cell, cells.get(cell).mean()));
    surplus = new float[pasts.length * Basis.COUPLED];
  }

  /** Moves to the start of a bin. What the neighbours see is fixed until the next call. */
  void moveTo(int bin) {
    held = null;
    for (int cell = 0; cell < pasts.length; cell++) {
      pasts[cell].replayTo(bin);
      if (blind[cell] != pasts[cell]) {
        blind[cell].replayTo(bin);
      }
      for (int k = 0; k < Basis.COUPLED; k++) {
        surplus[cell * Basis.COUPLED + k] = pasts[cell].surplus(k);
      }
    }
  }

  /** A cell's expected spikes in the current bin, with an offset added to its log-odds. */
  double intensity(int cell, Rung rung, double offset) {
    Past past = rung == Rung.HISTORY_ALONE ? blind[cell] : pasts[cell];
    if (held != past) {
      past.inputs(inputs);
      held = past;
    }
    CellFilters own = cells.get(cell);
    return own.mostSpikes() / (1 + Math.exp(-own.logOdds(rung, inputs, surplus) - offset));
  }

  /** The spikes that were recorded in the current bin. */
  int recordedNow(int cell) {
    return pasts[cell].recordedNow();
  }

  /** Gives a cell a spike in the current bin, once its intensity there has been read. */
  void fire(int cell, int bin) {
    pasts[cell].add(bin);
  }
}
