/**
 * The {@code ln} baseline: the linear-nonlinear model of a sensory neuron. {@code LinearNonlinear}
 * finds the filter, a decorrelated spike-triggered average, and {@code Nonlinearity} maps the
 * output of that filter to a score.
 */
package org.retigraph.model.baseline.ln;
