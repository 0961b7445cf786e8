/**
 * What an experiment is about, once its files are open: a list of stimuli, each with its frames and
 * the spikes that it evoked, repeat by repeat, with their times where the file had them. Some
 * counts may be missing, and still images have no time.
 */
package org.retigraph.pipeline.input.recording;
