package org.retigraph.model.rate.input;

import java.util.Arrays;
import org.retigraph.model.rate.PopulationSpikes;

/**
 * The spikes of some cells along a sequence, by cell and then position. Positions that are only
 * look-back have no trials, like those where a cell was not observed.
 */
public record Responses(float[][] counts, float[][] trials) {
  /** Reads the rows that the sequence was made from. */
  public static Responses read(
      PopulationSpikes spikes, int[] cells, int[] rows, FrameSequence sequence) {
    float[][] counts = new float[cells.length][sequence.length()];
    float[][] trials = new float[cells.length][];
    int[] positions = sequence.positions();
    for (int c = 0; c < cells.length; c++) {
      Interruption.check();
      int[] fired = spikes.counts(cells[c], rows);
      int[] observed = spikes.trials(cells[c], rows);
      trials[c] = new float[sequence.length()];
      for (int i = 0; i < rows.length; i++) {
        counts[c][positions[i]] = observed[i] > 0 ? fired[i] : 0;
        trials[c][positions[i]] = observed[i];
      }
      // Most cells are observed alike, and one array then serves them all.
      if (c > 0 && Arrays.equals(trials[c], trials[c - 1])) {
        trials[c] = trials[c - 1];
      }
    }
    return new Responses(counts, trials);
  }

  public double spikes(int cell, int[] positions) {
    return sum(counts[cell], positions);
  }

  public double trials(int cell, int[] positions) {
    return sum(trials[cell], positions);
  }

  private static double sum(float[] series, int[] positions) {
    double sum = 0;
    for (int at : positions) {
      sum += series[at];
    }
    return sum;
  }
}
