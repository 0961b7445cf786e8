/**
 * The standard models that the graph models are compared with, each in a package below this one.
 * This package holds what several of them share: the range of scores, checks on saved arrays,
 * single precision, and training that goes on from one candidate to the next.
 */
package org.retigraph.model.baseline;
