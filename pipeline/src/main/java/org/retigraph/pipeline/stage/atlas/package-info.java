/**
 * Explains a model of firing rates: it measures each cell's receptive field on the fitted model,
 * sorts the cells into types, and finds units that look like duplicates.
 */
package org.retigraph.pipeline.stage.atlas;
