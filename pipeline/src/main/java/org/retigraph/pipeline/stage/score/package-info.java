/**
 * Score: sets held-out predictions beside the recorded response and beside the controls, which are
 * clock, majority and ceiling. Resampling stretches of time gives confidence intervals and a
 * verdict.
 */
package org.retigraph.pipeline.stage.score;
