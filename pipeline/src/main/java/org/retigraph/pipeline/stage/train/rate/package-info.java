/**
 * Models of firing rates, such as {@code anchor}: fit the counts of all cells at once, and read any
 * label off their rates. For spike trains, the second stage of {@code org.retigraph.model.trains}
 * follows. The rate trainers are in {@code org.retigraph.model.rate}.
 */
package org.retigraph.pipeline.stage.train.rate;
