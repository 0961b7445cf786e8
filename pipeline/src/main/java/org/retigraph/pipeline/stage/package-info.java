/**
 * One package for each stage of the chain: extract, group, split, balance, train, score and
 * explain. Graphs are built during train, by the rules in {@code org.retigraph.model.graph}.
 * Nothing here knows of settings files or reports.
 *
 * <p>A new kind of response needs a {@code Response} and a {@code Grouping} in {@code group}, a
 * {@code ModelChain} in {@code train} that is fitted to it, and a {@code Likelihood} in {@code
 * score}. Outside the stages it needs a reader unless it is made of spikes, its model in {@code
 * StageFactory}, the columns of its measures in {@code Tables}, and its place in {@code ModelCard}
 * and {@code SavedTarget}.
 */
package org.retigraph.pipeline.stage;
