/**
 * The graph model. {@link org.retigraph.model.metric.GraphTrainer} has the edge rule build a graph
 * and a learner fit its metric; {@link org.retigraph.model.metric.GraphModel} then lets training
 * frames vote on new ones.
 */
package org.retigraph.model.metric;
