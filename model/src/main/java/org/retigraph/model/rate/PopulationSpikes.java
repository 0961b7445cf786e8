package org.retigraph.model.rate;

/** The responses of a population. Rows are numbered through all stimuli in turn. */
public interface PopulationSpikes {
  int cells();

  /** A cell's spikes in each of the rows, summed over the trials in which it was observed. */
  int[] counts(int cell, int[] rows);

  /** The number of trials in which a cell was observed, for each of the rows; 0 if in none. */
  int[] trials(int cell, int[] rows);
}
