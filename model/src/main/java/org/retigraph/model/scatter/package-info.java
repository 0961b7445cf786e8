/**
 * The means and scatter matrices of features in each inner fold and each class. They are all that
 * ridge regression and the spike-triggered covariance need to know.
 */
package org.retigraph.model.scatter;
