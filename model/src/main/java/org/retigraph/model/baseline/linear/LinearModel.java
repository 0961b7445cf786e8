package org.retigraph.model.baseline.linear;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;

/**
 * A filter, then a rising function from its output to the score.
 *
 * @param linkState what that function has learned, if anything
 */
public record LinearModel(Filter filter, DoubleUnaryOperator link, State linkState)
    implements Model {
  @Override
  public double[] score(Nodes nodes) {
    return Arrays.stream(filter.apply(nodes.vectors())).map(link).toArray();
  }

  @Override
  public State state() {
    Map<String, DMatrixRMaj> all = new TreeMap<>(linkState.matrices());
    all.putAll(filter.state().matrices());
    return new State(all);
  }

  @Override
  public Optional<DMatrixRMaj> directions() {
    return Optional.of(filter.row());
  }
}
