package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Floats;

/**
 * A value for each place, plane and lag bin around a cell, in a byte each. The bytes hold the roots
 * of the values' sizes, so that a faint surround is not rounded away.
 *
 * @param largest the size that the byte 127 stands for
 * @param roots by place of the patch, then plane, then lag bin; for each frame of a bin
 */
public record FullFilter(Patch patch, double largest, byte[] roots) {
  public FullFilter {
    if (patch.places() < 1 || roots.length % patch.places() != 0) {
      throw new IllegalArgumentException("a filter must fill its patch");
    }
  }

  /** From a matrix by place and step. */
  static FullFilter of(Patch patch, DMatrixRMaj values) {
    double largest = SpaceTimeImage.largestSize(values.data);
    double[] roots =
        Arrays.stream(values.data).map(v -> Math.signum(v) * Math.sqrt(Math.abs(v))).toArray();
    return new FullFilter(patch, largest, SpaceTimeImage.levels(roots, Math.sqrt(largest)));
  }

  /** A new matrix by place, and then by plane and lag bin. */
  public DMatrixRMaj values() {
    DMatrixRMaj values = new DMatrixRMaj(patch.places(), roots.length / patch.places());
    Arrays.setAll(values.data, i -> largest * roots[i] * Math.abs(roots[i]) / (127.0 * 127));
    return values;
  }

  /**
   * Its map as seen through another image's time course, and its own course under the strongest
   * places of that map. So it can be drawn beside that image, on the same patch as far as it
   * reaches.
   */
  public SpaceTimeImage beside(SpaceTimeImage other, Display display) {
    Patch shown = patch.overlap(other.patch());
    DMatrixRMaj values = patch.crop(values(), shown);
    double[] weights = new double[values.numCols];
    int bins = display.bins();
    Arrays.setAll(
        weights, step -> other.courses()[step / bins][step % bins] * display.binWidth(step % bins));
    double[] map = CellWindow.map(values, weights);
    double most = SpaceTimeImage.largestSize(map);
    double[] course =
        CellWindow.course(
            values, Arrays.stream(map).map(v -> Math.abs(v) >= most / 2 ? v : 0).toArray());
    if (display.dimensions() == 0) {
      course = values.data;
    }
    return new SpaceTimeImage(
        shown,
        List.of(SpaceTimeImage.levels(map, most)),
        new int[0],
        Floats.rows(DMatrixRMaj.wrap(display.planes().size(), bins, course)));
  }
}
