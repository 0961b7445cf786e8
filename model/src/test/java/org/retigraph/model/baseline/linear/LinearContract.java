package org.retigraph.model.baseline.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.retigraph.model.baseline.BaselineContract;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** What the three linear models promise. */
public abstract class LinearContract extends BaselineContract<PenaltySettings> {
  protected static final double PENALTY = 0.002;

  @Override
  protected PenaltySettings fixed() {
    return new PenaltySettings(Optional.of(PENALTY));
  }

  protected double[] filterOf(Examples examples) {
    return fit(examples).directions().orElseThrow().data;
  }

  /** The sum of the centred vectors, each times its own factor. */
  protected static double[] weightedSum(Examples examples, IntToDoubleFunction factor) {
    DMatrixRMaj centred =
        Moments.centred(examples.vectors(), Moments.of(examples.vectors()).mean()).toMatrix();
    return CommonOps_DDRM.sumCols(Dense.scaleRows(centred, factor), null).data;
  }

  protected static double[] unit(double[] vector) {
    return Dense.unitRows(new DMatrixRMaj(1, vector.length, true, vector)).data;
  }

  @Test
  void scoresRiseWithTheFilterEvenFarFromTheData() {
    double[] filter = filterOf(TRAINING);
    DMatrixRMaj line = new DMatrixRMaj(81, filter.length);
    Arrays.setAll(line.data, at -> unit(filter)[at % filter.length]);
    double[] scores = fit(TRAINING).score(Nodes.of(Vectors.of(Dense.scaleRows(line, i -> i - 40))));
    assertThat(scores).isSorted().doesNotHaveDuplicates();
  }
}
