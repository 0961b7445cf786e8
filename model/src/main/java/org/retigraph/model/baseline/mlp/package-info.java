/**
 * The {@code mlp} baseline: a neural network with one hidden layer. {@code Mlp} trains it with DJL
 * on PyTorch. The result is a {@code Perceptron} of plain arrays, so a saved model predicts without
 * either library.
 */
package org.retigraph.model.baseline.mlp;
