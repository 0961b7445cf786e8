package org.retigraph.pipeline.stage.train;

/** A predictor, and how its training went. */
public record TrainedModel(Predictor predictor, TrainingSummary training) {}
