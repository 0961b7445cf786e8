package org.retigraph.model.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.ScratchFile;
import org.retigraph.model.data.StoredVectors;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.graph.WeightedEdges;

class PackedVectorsTest {
  private static final int STORED_ROWS = 400;

  /** Stored in blocks of 70 rows, around a mean that is some standard deviations from 0. */
  private static StoredVectors stored(int width, double mean, SplittableRandom random) {
    List<StoredVectors.Block> blocks = new ArrayList<>();
    try (ScratchFile file = new ScratchFile()) {
      for (int first = 0; first < STORED_ROWS; first += 70) {
        float[] values = new float[Math.min(70, STORED_ROWS - first) * width];
        for (int at = 0; at < values.length; at++) {
          values[at] = (float) (mean + random.nextGaussian());
        }
        blocks.add(new StoredVectors.Block(first, file.append(FloatBuffer.wrap(values))));
      }
    }
    return StoredVectors.of(STORED_ROWS, width, blocks);
  }

  /** A mean of a million is too large to multiply in place, and so goes to a temporary file. */
  @ParameterizedTest
  @CsvSource({
    "0,5,true,7",
    "0,5,false,7",
    "0,1e6,true,7",
    "0,1e6,false,7",
    "99999,5,true,7",
    "99999,5,false,150",
    "0,5,true,150"
  })
  void productsAreThoseOfDoublePrecisionHoweverTheValuesAreHeld(
      int mostCopied, double mean, boolean rotated, int width) {
    SplittableRandom random = new SplittableRandom(1);
    Vectors scaled =
        stored(width, mean, random)
            .rescaled(random.doubles(width).toArray(), random.doubles(width, 0.5, 2).toArray())
            .select(IntStream.range(3, STORED_ROWS).filter(row -> row / 100 != 1).toArray());
    Vectors centred = Moments.centred(scaled, Moments.of(scaled).mean());
    Optional<DMatrixRMaj> axes =
        Optional.of(Dense.orthonormalRows(Dense.gaussian(width, width, random)))
            .filter(unused -> rotated);
    DMatrixRMaj f = axes.map(rows -> Dense.project(centred, rows)).orElse(centred).toMatrix();
    DMatrixRMaj b = Dense.unitRows(Dense.gaussian(3, width, random));
    DMatrixRMaj y = Dense.gaussian(f.numRows, 2, random);
    Edges edges = Graphs.random(Partners.any(f.numRows), 4, random);
    WeightedEdges graph = new WeightedEdges(edges, random.doubles(edges.count()).toArray());
    try (PackedVectors packed = new PackedVectors(centred, axes, mostCopied)) {
      assertThat(packed.project(b).data)
          .containsExactly(Blas.timesTransposed(f, b).data, within(1e-4));
      assertThat(packed.combine(y).data)
          .containsExactly(Blas.transposedTimes(y, f).data, within(1e-3));
      assertThat(packed.scatter(edges, graph.weights()).data)
          .containsExactly(Blas.transposedTimes(graph.laplacianTimes(f), f).data, within(1e-2));
      assertThat(packed.variances())
          .containsExactly(
              Arrays.stream(Moments.of(Vectors.of(f)).deviation()).map(sd -> sd * sd).toArray(),
              within(1e-4));
    }
  }

  @Property(seed = "4")
  void storedViewsEqualTheSameStepsOnAMatrix(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int width = random.nextInt(1, 9);
    Vectors fast = stored(width, 3, random);
    Vectors slow = Vectors.of(fast.toMatrix());
    for (int step = 0; step < 3; step++) {
      int[] rows = random.ints(50, 0, fast.count()).toArray();
      double[] origin = random.doubles(width).toArray();
      double[] factors = random.doubles(width, -2, 2).toArray();
      fast = fast.select(rows).rescaled(origin, factors);
      slow = slow.select(rows).rescaled(origin, factors);
      assertThat(fast.toMatrix().data).containsExactly(slow.toMatrix().data, within(1e-12));
    }
  }

  @Test
  void rowsThatWereNeverStoredOrAreFreedCannotBeRead() {
    assertThatThrownBy(() -> StoredVectors.of(3, 2, List.of()).read(new int[] {1}))
        .isInstanceOf(IndexOutOfBoundsException.class);
    PackedVectors packed = new PackedVectors(Vectors.of(new DMatrixRMaj(3, 2)));
    packed.close();
    assertThatThrownBy(packed::variances).isInstanceOf(IndexOutOfBoundsException.class);
  }
}
