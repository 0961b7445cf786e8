package org.retigraph.pipeline.input.spikes;

/**
 * Spike times that were found in a file: a table that is yet to be read, or the trains themselves.
 */
sealed interface Layout permits SpikeTable, SpikeTimes {
  SpikeTimes read();
}
