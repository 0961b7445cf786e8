/**
 * Finds what a stimulus shows more than once, so that a split can hold it out in every showing.
 * {@link org.retigraph.pipeline.stage.split.replay.ReplaySearch} is the way in.
 */
package org.retigraph.pipeline.stage.split.replay;
