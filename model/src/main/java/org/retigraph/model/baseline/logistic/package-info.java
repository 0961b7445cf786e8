/**
 * The {@code logistic} baseline: penalised logistic regression, which is a Bernoulli GLM. {@code
 * Logistic} trains it with liblinear, and {@code LiblinearTable} turns firing probabilities into
 * the rows of two classes that liblinear takes.
 */
package org.retigraph.model.baseline.logistic;
