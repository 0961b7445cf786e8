/**
 * Spike trains of a population: a second stage that adds each cell's own past spikes, and those of
 * its neighbours on a sparse graph, to the rates of any rate model. {@link
 * org.retigraph.model.trains.TrainFitter} fits it, and {@link org.retigraph.model.trains.Sampler}
 * draws from it.
 */
package org.retigraph.model.trains;
