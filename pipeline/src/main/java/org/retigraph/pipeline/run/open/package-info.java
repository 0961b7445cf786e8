/**
 * From an experiment's files to a recording: stimuli that fit one screen, each with its spikes and
 * with the features that are to be extracted from it. Every command that reads a stimulus begins at
 * {@link org.retigraph.pipeline.run.open.Opener}.
 */
package org.retigraph.pipeline.run.open;
