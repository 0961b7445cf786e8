/**
 * Models of firing rates, such as {@code anchor}: fit the counts of all cells at once, and read any
 * label off their rates. The trainers themselves are in {@code org.retigraph.model.rate}.
 */
package org.retigraph.pipeline.stage.train.rate;
