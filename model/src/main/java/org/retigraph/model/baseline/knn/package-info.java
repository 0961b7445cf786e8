/**
 * The {@code knn} baseline: the k training frames nearest by Euclidean distance vote. It shows what
 * a vote achieves without a learned metric. {@code Knn} is the trainer, and {@code Neighbours}
 * holds the training frames and counts their votes.
 */
package org.retigraph.model.baseline.knn;
