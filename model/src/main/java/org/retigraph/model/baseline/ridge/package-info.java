/**
 * The {@code ridge} baseline: penalised least squares of the firing probability on the features.
 * Start at {@code Ridge}. Its solver and its settings are in {@code baseline.linear}, because
 * {@code ln} uses them too.
 */
package org.retigraph.model.baseline.ridge;
