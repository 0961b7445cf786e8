/**
 * Trains a model on a plain table of labels and features, for {@code retigraph fit}. It has no
 * movie and no held-out folds, and goes through the same balance, transform and train stages as one
 * fold does.
 */
package org.retigraph.pipeline.tabular;
