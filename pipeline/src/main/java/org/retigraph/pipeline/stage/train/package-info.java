/**
 * Train and predict, for one fold of one model at a time. A {@link
 * org.retigraph.pipeline.stage.train.Job} does that for every kind of response, and returns
 * held-out predictions by output and frame. What differs between models lies behind {@link
 * org.retigraph.pipeline.stage.train.ModelChain}, in {@code label} and {@code rate}.
 */
package org.retigraph.pipeline.stage.train;
