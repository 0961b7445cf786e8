/**
 * Reads spike times or counts from NWB, Phy, MATLAB, arrays and tables, and aligns them with the
 * stimulus. The result is a count for each repeat, cell and frame.
 */
package org.retigraph.pipeline.input.spikes;
