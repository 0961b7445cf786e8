package org.retigraph.pipeline.stage.score;

/** A value with its 95 % interval. */
public record Interval(double value, double low, double high) {}
