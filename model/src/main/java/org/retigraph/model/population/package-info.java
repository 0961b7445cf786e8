/**
 * Firing rates from plain arrays: fit a {@link org.retigraph.model.population.PopulationModel} to
 * an {@link org.retigraph.model.population.ArrayRecording}, and ask it for rates, fields and
 * scores. The fitting and the measuring are done in {@code rate}.
 */
package org.retigraph.model.population;
