/**
 * Models of one label, such as {@code bglr}: balance the training labels, transform the features,
 * build a graph and train. The trainers themselves are in {@code org.retigraph.model}.
 */
package org.retigraph.pipeline.stage.train.label;
