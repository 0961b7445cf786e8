package org.retigraph.pipeline.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.Distances;
import org.retigraph.model.linalg.FloatLoops;

/**
 * One fold's part of a latent geometry graph (Lassance et al. 2021): each scored frame is joined to
 * the training frames whose features are nearest. The fold has already kept its neighbours in time,
 * and its replays, out of those.
 *
 * @param neighbours for each of {@code frames}, positions in {@code candidates}
 */
record NeighbourGraph(int[] frames, int[] candidates, int[][] neighbours) {
  /** The values that are held at once of the scored frames, or of their distances: 64 MB. */
  private static final int HELD_VALUES = 1 << 23;

  /** About the memory that building one takes. */
  static final long BYTES = 3L * Double.BYTES * HELD_VALUES;

  /**
   * Finds the neighbours by Euclidean distance. Their number is the root of that of the candidates,
   * the usual balance between noise and blur.
   *
   * @param byFrame row t is frame t
   */
  static NeighbourGraph of(Vectors byFrame, int[] frames, int[] candidates) {
    int count = (int) Math.round(Math.sqrt(candidates.length));
    // A large common offset would cost the distances their precision.
    Vectors centred = Moments.centred(byFrame, byFrame.read(new int[] {candidates[0]}).data);
    int step = Math.max(1, HELD_VALUES / Math.max(byFrame.width(), candidates.length));
    int[][] neighbours = new int[frames.length][];
    for (int first = 0; first < frames.length; first += step) {
      int[] some = Arrays.copyOfRange(frames, first, Math.min(frames.length, first + step));
      double[][] distances = distances(centred.select(some).toMatrix(), centred.select(candidates));
      for (int i = 0; i < some.length; i++) {
        neighbours[first + i] = Rows.smallest(distances[i], count);
      }
    }
    return new NeighbourGraph(frames, candidates, neighbours);
  }

  private static double[][] distances(DMatrixRMaj queries, Vectors points) {
    double[][] distances = new double[queries.numRows][points.count()];
    points.forEachBlock(
        (block, first) ->
            Distances.forEachRow(
                queries,
                block,
                (row, query) -> System.arraycopy(row, 0, distances[query], first, row.length)));
    return distances;
  }

  /** For each scored frame, the mean of its neighbours' rows of a table of the candidates. */
  List<float[]> meansOverNeighbours(float[][] table) {
    List<float[]> means = new ArrayList<>();
    for (int[] own : neighbours) {
      float[] mean = new float[table[0].length];
      for (int neighbour : own) {
        FloatLoops.addScaled(mean, 1 / (float) own.length, table[neighbour]);
      }
      means.add(mean);
    }
    return means;
  }
}
