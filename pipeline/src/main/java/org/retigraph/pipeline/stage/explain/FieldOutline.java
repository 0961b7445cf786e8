package org.retigraph.pipeline.stage.explain;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.GaussianFit;
import org.retigraph.model.rate.atlas.Patch;

/**
 * Where a field lies, in the movie's pixels, from a Gaussian fitted to its map.
 *
 * @param radius of a circle with the area in which the Gaussian is over half its peak
 */
public record FieldOutline(double row, double column, double radius) {

  /** The fewest places on each side of the peak that are fitted. */
  private static final int LEAST_REACH = 3;

  /** Empty if no Gaussian fits, as under full-field flicker or bars. */
  public static Optional<FieldOutline> of(FieldMap map) {
    if (map.uniform() || map.rows().length < 3 || map.columns().length < 3) {
      return Optional.empty();
    }
    FieldMap.Peak peak = map.peak();
    int width = map.columns().length;
    int[] rows = around(peak.at() / width, map.rows().length);
    int[] columns = around(peak.at() % width, width);
    double[] whole = map.field().byLag().get(peak.lag());
    // Importance is a weight's square.
    DoubleUnaryOperator height =
        map.field().kind() == FieldMap.Kind.IMPORTANCE ? Math::sqrt : value -> value / peak.value();
    double[] values =
        Arrays.stream(rows)
            .flatMap(row -> Arrays.stream(columns).map(column -> row * width + column))
            .mapToDouble(at -> height.applyAsDouble(whole[at]))
            .toArray();
    double down = map.rows()[1] - map.rows()[0];
    double across = map.columns()[1] - map.columns()[0];
    // The patch is fitted as a screen of its own, and then put back in its place.
    Patch patch = new Patch(0, 0, rows.length, columns.length, down, across);
    Display screen =
        new Display(
            rows.length * down,
            columns.length * across,
            true,
            true,
            List.of(""),
            new int[] {0, 1},
            Optional.empty());
    return new GaussianFit(values, patch, screen)
        .centre()
        .map(
            centre ->
                new FieldOutline(
                    centre.row().orElseThrow() - patch.row(0, screen) + map.rows()[rows[0]],
                    centre.column().orElseThrow()
                        - patch.column(0, screen)
                        + map.columns()[columns[0]],
                    Math.sqrt(2 * Math.log(2)) * centre.sigma()));
  }

  /** Half of the screen around the peak, since the rest would add only noise. */
  private static int[] around(int peak, int count) {
    int reach = Math.max(LEAST_REACH, count / 4);
    return IntStream.range(Math.max(0, peak - reach), Math.min(count, peak + reach + 1)).toArray();
  }
}
