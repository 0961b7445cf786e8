/**
 * Explains a model of firing rates: {@link org.retigraph.model.rate.atlas.AtlasProbe} measures each
 * cell's receptive field on the fitted model, sorts the cells into types, and finds units that look
 * like duplicates.
 */
package org.retigraph.model.rate.atlas;
