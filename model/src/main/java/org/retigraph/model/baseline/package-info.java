/**
 * The standard models that the graph models are compared with, each in a package below this one.
 * This package holds what several of them share: their provider, the range of scores, and training
 * that goes on from one candidate to the next.
 */
package org.retigraph.model.baseline;
