package org.retigraph.model;

/**
 * A training node as a graph model sees it from one other node.
 *
 * @param time when it occurred
 * @param distance d under the metric; its edge weighs {@code exp(-d)}
 * @param firing its weight as an example of firing
 * @param silent its weight as an example of silence
 */
public record Voter(double time, double distance, double firing, double silent) {}
