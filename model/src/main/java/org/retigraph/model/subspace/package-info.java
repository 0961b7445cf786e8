/** The few directions among many features that bear on the labels, found by cross-validation. */
package org.retigraph.model.subspace;
