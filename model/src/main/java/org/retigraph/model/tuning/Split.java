package org.retigraph.model.tuning;

/** Row numbers to train on, and others to be scored. Both ascend. */
public record Split(int[] train, int[] test) {}
