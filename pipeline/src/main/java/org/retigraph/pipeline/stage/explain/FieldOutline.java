package org.retigraph.pipeline.stage.explain;

import java.util.Optional;

/**
 * Where a field lies, in the movie's pixels, from the moments of its map.
 *
 * @param radius of a circle with the area in which the field is over half its peak
 */
public record FieldOutline(double row, double column, double radius) {

  /** The share of the peak below which a map is mostly noise. */
  private static final double FLOOR = 0.3;

  /** Empty for full-field flicker and for bars, which give a field no extent in two dimensions. */
  public static Optional<FieldOutline> of(FieldMap map) {
    if (map.uniform() || map.rows().length == 1 || map.columns().length == 1) {
      return Optional.empty();
    }
    FieldMap.Peak peak = map.peak();
    double[] values = map.field().byLag().get(peak.lag());
    double total = 0;
    double row = 0;
    double column = 0;
    double squares = 0;
    for (int at = 0; at < values.length; at++) {
      double weight = Math.max(0, values[at] / peak.value() - FLOOR);
      total += weight;
      row += weight * map.row(at);
      column += weight * map.column(at);
      squares += weight * (map.row(at) * map.row(at) + map.column(at) * map.column(at));
    }
    double spread = squares / total - (row * row + column * column) / (total * total);
    // The same moment of a Gaussian whose sigma is 1.
    double reach = -Math.log(FLOOR);
    double unit = 2 - FLOOR * reach * reach / (1 - FLOOR - FLOOR * reach);
    double radius = Math.sqrt(2 * Math.log(2) * Math.max(0, spread) / unit);
    return Optional.of(
        new FieldOutline(row / total, column / total, Math.max(radius, map.cell().width() / 2)));
  }
}
