/**
 * Simulated recordings: a generated movie, and model ganglion cells whose receptive fields are
 * known. The demo and many tests rest on them.
 */
package org.retigraph.pipeline.simulate;
