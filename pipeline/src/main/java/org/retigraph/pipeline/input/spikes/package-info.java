/**
 * Reads spike times or counts from NWB, sorters, MATLAB, arrays and tables, and aligns them with
 * the stimulus. The result is a count for each repeat, cell and frame. {@code Layouts} lists the
 * recognisers and chooses among their readings; {@code OtherColumns} and {@code Neighbours} account
 * for what lies beside the times.
 */
package org.retigraph.pipeline.input.spikes;
