/**
 * Whole pieces of work that end in files: a run, a sweep, a survey of the cells, a decoding or a
 * prediction. Each checks its output first, calls {@code run}, and hands the results to {@code
 * report}.
 */
package org.retigraph.pipeline.study;
