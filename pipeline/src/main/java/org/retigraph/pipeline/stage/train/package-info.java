/**
 * Transform, build graph, train and predict, for one fold of one model at a time. The graph itself
 * is built by the {@link org.retigraph.model.graph.EdgeRule} that {@code graph.edges} names, which
 * the model's trainer calls for each fit.
 */
package org.retigraph.pipeline.stage.train;
