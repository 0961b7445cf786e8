/** The bounded, single-precision copy of the features and spikes that a fit works on. */
package org.retigraph.model.rate.input;
