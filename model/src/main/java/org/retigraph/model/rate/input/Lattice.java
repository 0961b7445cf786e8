package org.retigraph.model.rate.input;

import java.util.HashMap;
import java.util.Map;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;

/** Some places of a square grid, which need not fill a rectangle, and their neighbours. */
public final class Lattice {
  /** The places of a 3 x 3 neighbourhood, row by row. */
  public static final int AROUND = 9;

  /** A place's own index in its neighbourhood. */
  public static final int CENTRE = 4;

  private final int[] rows;
  private final int[] columns;
  private final int[][] neighbours;

  private record Site(int row, int column) {}

  /** Takes ownership of the arrays, which give each place's row and column of the grid. */
  public Lattice(int[] rows, int[] columns) {
    this.rows = rows;
    this.columns = columns;
    Map<Site, Integer> places = new HashMap<>();
    for (int place = 0; place < rows.length; place++) {
      State.require(
          places.put(new Site(rows[place], columns[place]), place) == null,
          "two places have the same row and column");
    }
    neighbours = new int[rows.length][AROUND];
    for (int place = 0; place < rows.length; place++) {
      for (int n = 0; n < AROUND; n++) {
        neighbours[place][n] =
            places.getOrDefault(new Site(rows[place] + n / 3 - 1, columns[place] + n % 3 - 1), -1);
      }
    }
  }

  public int count() {
    return rows.length;
  }

  public int row(int place) {
    return rows[place];
  }

  public int column(int place) {
    return columns[place];
  }

  /** The n-th place of the 3 x 3 around one, or -1 if there is none. */
  public int neighbour(int place, int n) {
    return neighbours[place][n];
  }

  /** In steps of the grid. */
  public double distance(int place, int other) {
    return Math.hypot(rows[place] - rows[other], columns[place] - columns[other]);
  }

  public State addTo(State state) {
    DMatrixRMaj grid = new DMatrixRMaj(count(), 2);
    for (int place = 0; place < count(); place++) {
      grid.set(place, 0, rows[place]);
      grid.set(place, 1, columns[place]);
    }
    return state.with("place_grid", grid);
  }

  public static Lattice restore(State state) {
    int[] pairs = state.indices("place_grid", 0, Integer.MAX_VALUE);
    int[] rows = new int[pairs.length / 2];
    int[] columns = new int[rows.length];
    for (int place = 0; place < rows.length; place++) {
      rows[place] = pairs[2 * place];
      columns[place] = pairs[2 * place + 1];
    }
    return new Lattice(rows, columns);
  }
}
