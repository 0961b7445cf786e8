/**
 * Score: sets held-out predictions beside the recorded response, and beside the controls: a clock,
 * a constant and the ceiling. {@link org.retigraph.pipeline.stage.score.Scoring} does that for
 * every kind of response, in a run and for a saved model. What differs between the kinds lies
 * behind {@code Likelihood}, whose {@code of} chooses {@code YesOrNo} for firing and for classes of
 * images, {@code SquaredError} for a count of cells, and {@code PoissonCounts} for firing rates.
 * Resampling stretches of time gives confidence intervals and a verdict.
 */
package org.retigraph.pipeline.stage.score;
