/**
 * One package for each stage of the chain: extract, group, split, balance, train, score and
 * explain. Graphs are built during train, by the rules in {@code org.retigraph.model.graph}.
 * Nothing here knows of settings files or reports.
 */
package org.retigraph.pipeline.stage;
