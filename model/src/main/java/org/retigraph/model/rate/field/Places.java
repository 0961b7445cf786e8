package org.retigraph.model.rate.field;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.rate.input.Lattice;

/**
 * Gathers features into places: squares of a grid, or single columns of a table.
 *
 * @param binSize the side of a square, in steps of the features' grid
 * @param inputOf for each feature, place * channels + channel, or -1 if it is left out
 * @param centres each place's row and column in the movie's pixels; empty for a table
 */
public record Places(
    Lattice lattice, int channels, int binSize, int[] inputOf, Optional<DMatrixRMaj> centres) {
  /** Some ascending columns of a table, set so far apart that none has a neighbour. */
  static Places ofColumns(int width, int[] columns) {
    int[] inputOf = new int[width];
    Arrays.setAll(inputOf, feature -> Math.max(-1, Arrays.binarySearch(columns, feature)));
    Lattice apart =
        new Lattice(
            new int[columns.length], IntStream.range(0, columns.length).map(i -> 2 * i).toArray());
    return new Places(apart, 1, 1, inputOf, Optional.empty());
  }

  public boolean onGrid() {
    return centres.isPresent();
  }
}
