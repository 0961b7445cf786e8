/**
 * What {@code ridge}, {@code ln} and {@code logistic} share: a linear filter followed by a rising
 * function, and a penalty on the squared length of the filter. The first two also share their
 * least-squares solver.
 */
package org.retigraph.model.baseline.linear;
