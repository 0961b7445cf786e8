/**
 * Questions other than predicting spikes: what the spikes alone say about each cell and its tuning,
 * and decoding, which reconstructs frames from spikes on the same kind of folds as any other run.
 */
package org.retigraph.pipeline.analysis;
