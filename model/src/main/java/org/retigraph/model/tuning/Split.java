package org.retigraph.model.tuning;

/** The rows to train on and the rows to score, each in ascending order. */
public record Split(int[] train, int[] test) {}
