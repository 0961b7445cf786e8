package org.retigraph.model.baseline.mlp;

import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Dense;

/**
 * A trained network with one layer of rectified linear units.
 *
 * @param hidden a row of weights on {@code f - origin} for each unit
 */
record Perceptron(
    double[] origin, DMatrixRMaj hidden, double[] biases, double[] output, double offset)
    implements Model {
  static Perceptron restore(State state) {
    DMatrixRMaj hidden = state.finite().matrix("hidden");
    return new Perceptron(
        state.vector("origin", hidden.numCols),
        hidden,
        state.vector("biases", hidden.numRows),
        state.vector("output", hidden.numRows),
        state.number("offset"));
  }

  @Override
  public State state() {
    return State.EMPTY
        .with("origin", origin)
        .with("hidden", hidden)
        .with("biases", biases)
        .with("output", output)
        .with("offset", offset);
  }

  @Override
  public double[] score(Nodes nodes) {
    double[] scores = new double[nodes.count()];
    Dense.project(Moments.centred(nodes.vectors(), origin), hidden)
        .forEachBlock(
            (drives, first) -> {
              for (int i = 0; i < drives.numRows; i++) {
                double logit = offset;
                for (int unit = 0; unit < output.length; unit++) {
                  logit += output[unit] * Math.max(0, drives.get(i, unit) + biases[unit]);
                }
                scores[first + i] = Scores.ofLogit(logit);
              }
            });
    return scores;
  }
}
