package org.retigraph.model.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PackedVectors;
import org.retigraph.model.linalg.ScaledVectors;

class EdgeScatterTest {
  @Property(seed = "1", tries = 25)
  void equalsTheSumOfEachEdgesOuterProduct(
      @ForAll @IntRange(min = 2, max = 1200) int count,
      @ForAll @IntRange(min = 1, max = 21) int width) {
    SplittableRandom random = new SplittableRandom(count);
    DMatrixRMaj f = Dense.gaussian(count, width, random);
    double[] scales = random.doubles(width, 0.1, 2).toArray();
    Edges edges =
        new Edges(random.ints(300, 0, count).toArray(), random.ints(300, 0, count).toArray());
    double[] weights = random.doubles(300, -0.2, 1).toArray();
    DMatrixRMaj slow = new DMatrixRMaj(width, width);
    for (int e = 0; e < edges.count(); e++) {
      DMatrixRMaj delta =
          CommonOps_DDRM.subtract(
              Dense.rows(f, new int[] {edges.from()[e]}),
              Dense.rows(f, new int[] {edges.to()[e]}),
              null);
      Dense.scaleColumns(delta, scales);
      CommonOps_DDRM.multAddTransA(weights[e], delta, delta, slow);
    }
    Offset<Double> rounding = within(1e-5 * CommonOps_DDRM.elementMaxAbs(slow));
    try (PackedVectors packed = new PackedVectors(Vectors.of(f))) {
      EdgeScatter scatter =
          new EdgeScatter(new ScaledVectors(packed, scales), new WeightedEdges(edges, weights));
      assertThat(scatter.whole().data).containsExactly(slow.data, rounding);
      assertThat(scatter.apply(CommonOps_DDRM.identity(width)).data)
          .containsExactly(slow.data, rounding);
    }
  }
}
