/**
 * What an experiment is about, once its files are open: a list of stimuli, each with its frames and
 * the spike counts that it evoked. Some counts may be missing, and still images have no time.
 */
package org.retigraph.pipeline.input.recording;
