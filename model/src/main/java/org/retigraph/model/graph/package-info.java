/**
 * Build graph: an {@link org.retigraph.model.graph.EdgeRule}, named by {@code graph.edges}, says
 * which frames are joined. The default, {@code auto}, leaves that to the learner (B-GLR's {@code
 * EdgeCosts}, GLMNN's {@code MixedGraph}). Also votes and graph Laplacians.
 */
package org.retigraph.model.graph;
