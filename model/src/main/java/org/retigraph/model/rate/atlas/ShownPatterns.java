package org.retigraph.model.rate.atlas;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.FloatLoops;

/**
 * The spatial patterns that a movie shows. A model's weights on any other pattern change no rate,
 * so they are left over from its random start. Under checks of several pixels, for instance, only
 * the sum of the weights in each check has been fitted.
 */
final class ShownPatterns {
  /** A square of the model's binning. Along an axis that tells nothing it is at 0. */
  record Square(int row, int column) {
    static Square of(int place, Patch patch) {
      return new Square(
          patch.firstRow() + place / patch.columns(),
          patch.firstColumn() + place % patch.columns());
    }
  }

  private static final int FRAMES = 1536;

  /** With fewer frames than this for each place, patterns would be missed by chance. */
  private static final int FRAMES_A_PLACE = 3;

  /** The squares round a patch, which hold the rest of the checks on its border. */
  private static final int MARGIN = 3;

  /** A pattern with this share of a place's variance counts half. */
  private static final double FAINT = 1e-3;

  /** A movie whose neighbouring places correlate less shows every pattern. */
  private static final double WHITE = 0.3;

  /** A window that reads more than this share of a check sees all of it. */
  private static final double TOUCHED = 0.1;

  private final Map<Square, float[]> values = new LinkedHashMap<>();
  private final int frames;
  private final boolean white;

  /** Takes one plane's input in each square. */
  ShownPatterns(Map<Square, Integer> inputs, FrameSample sample) {
    int[] positions = Rows.thinned(sample.positions(), FRAMES);
    frames = positions.length;
    inputs.forEach(
        (square, input) -> {
          float[] own = new float[positions.length];
          for (int t = 0; t < own.length; t++) {
            own[t] = sample.series()[input][positions[t]];
          }
          values.put(square, own);
        });
    white = Math.max(correlation(0, 1), correlation(1, 0)) < WHITE;
  }

  /** That of each place with the one a step away, pooled over the places. */
  private double correlation(int down, int across) {
    double products = 0;
    double squares = Double.MIN_NORMAL;
    for (Map.Entry<Square, float[]> own : values.entrySet()) {
      float[] next = values.get(new Square(own.getKey().row + down, own.getKey().column + across));
      if (next != null) {
        products += FloatLoops.dot(own.getValue(), next);
        squares += FloatLoops.dot(next, next);
      }
    }
    return products / squares;
  }

  /** The part of a map that the movie shows. */
  double[] partOf(double[] map, Patch patch) {
    double[] part = map.clone();
    around(map, patch)
        .forEach(
            (square, value) -> {
              if (near(square, patch, 0)) {
                part[patch.placeOf(square.row, square.column)] = value;
              }
            });
    return part;
  }

  /** The squares that a window sees: its own, and the others of the checks that it touches. */
  Set<Square> seenBy(CellWindow window) {
    Patch patch = window.patch();
    double[] read = new double[patch.places()];
    Set<Square> seen = new HashSet<>();
    for (int place : window.places()) {
      read[place] = 1;
      seen.add(Square.of(place, patch));
    }
    around(read, patch).entrySet().stream()
        .filter(entry -> entry.getValue() > TOUCHED)
        .forEach(entry -> seen.add(entry.getKey()));
    return seen;
  }

  /**
   * C (C + ridge)^-1 m in and round a patch, for a map m and the movie's covariance C. It is empty
   * where that would be m itself, or cannot be measured.
   */
  private Map<Square, Double> around(double[] map, Patch patch) {
    List<Square> squares =
        white
            ? List.of()
            : values.keySet().stream().filter(own -> near(own, patch, MARGIN)).toList();
    if (squares.isEmpty() || FRAMES_A_PLACE * squares.size() > frames) {
      return Map.of();
    }
    DMatrixRMaj covariance =
        Blas.gram(Floats.matrix(squares.stream().map(values::get).toArray(float[][]::new)), false);
    double ridge = FAINT * CommonOps_DDRM.trace(covariance) / squares.size();
    DMatrixRMaj whole = new DMatrixRMaj(squares.size(), 1);
    for (int i = 0; i < squares.size(); i++) {
      int place = patch.placeOf(squares.get(i).row, squares.get(i).column);
      whole.set(i, place >= 0 ? map[place] : 0);
      covariance.add(i, i, ridge);
    }
    DMatrixRMaj solved = new DMatrixRMaj(squares.size(), 1);
    if (!CommonOps_DDRM.solveSPD(covariance, whole, solved)) {
      return Map.of();
    }
    return IntStream.range(0, squares.size())
        .boxed()
        .collect(Collectors.toMap(squares::get, i -> whole.get(i) - ridge * solved.get(i)));
  }

  private static boolean near(Square square, Patch patch, int margin) {
    int row = square.row - patch.firstRow();
    int column = square.column - patch.firstColumn();
    return Math.min(row, column) >= -margin
        && row < patch.rows() + margin
        && column < patch.columns() + margin;
  }
}
