/**
 * Joins the two libraries: it reads a lab's files, runs the stage chain, and reports. Start at
 * {@link org.retigraph.pipeline.run.Pipeline}. A package may use only those after it in: cli,
 * study, report, tabular, run, saved, experiment, analysis, stage, cache, input, util.
 */
package org.retigraph.pipeline;
