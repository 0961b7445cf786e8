package org.retigraph.model.rate.atlas;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a model of firing rates says of its cells, with all that is needed to draw it.
 *
 * @param ofPixels whether the model reads the movie's brightness, without which it shows no fields
 * @param display empty unless it reads pixels and fitted some cell
 * @param hertz the frame rate; empty if it is unknown, and for still images
 * @param filters those that the cells share at every place; none for other shapes of model
 */
public record Atlas(
    boolean ofPixels,
    Optional<Display> display,
    Optional<Double> hertz,
    List<SharedFilter> filters,
    List<CellProfile> cells) {
  /**
   * One shared filter.
   *
   * @param courses by plane and lag bin
   * @param kernel 3 x 3 weights, row by row, of which the largest is 1
   */
  public record SharedFilter(float[][] courses, float[] kernel) {}

  public Atlas {
    filters = List.copyOf(filters);
    cells = List.copyOf(cells);
    if (display.isEmpty()
        && (!filters.isEmpty() || cells.stream().anyMatch(cell -> cell.field().isPresent()))) {
      throw new IllegalArgumentException("fields and filters need a display");
    }
  }

  /** The cells of each type, from type 1 on. */
  public List<List<CellProfile>> types() {
    return List.copyOf(
        cells.stream()
            .filter(cell -> cell.type().isPresent())
            .collect(
                Collectors.groupingBy(
                    cell -> cell.type().orElseThrow(), TreeMap::new, Collectors.toList()))
            .values());
  }

  /** Some frames in milliseconds, if the frame rate is known. */
  public Optional<Double> milliseconds(double frames) {
    return hertz.map(rate -> 1000 * frames / rate);
  }
}
