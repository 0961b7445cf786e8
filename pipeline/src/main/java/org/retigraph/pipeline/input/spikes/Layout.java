package org.retigraph.pipeline.input.spikes;

import java.util.function.UnaryOperator;

/**
 * Spike times that were found in a file: a table that is yet to be read, or the trains themselves.
 */
sealed interface Layout permits SpikeTable, SpikeTimes {
  SpikeTimes read();

  /** The same, completed with what lies beside the times once they have been read. */
  Layout then(UnaryOperator<SpikeTimes> completion);
}
