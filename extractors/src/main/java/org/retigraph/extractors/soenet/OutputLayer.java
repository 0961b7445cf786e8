package org.retigraph.extractors.soenet;

import java.util.function.IntFunction;
import org.retigraph.extractors.FrameSize;

/** The last layer, for a volume whose frames are held whole. */
final class OutputLayer {
  private final Shape shape;
  private final Energies energies;
  private final RegionSums sums;
  private final float[][] columnSums;

  OutputLayer(Shape shape, FrameSize grid) {
    this.shape = shape;
    energies = new Energies(shape);
    sums = new RegionSums(shape, grid);
    columnSums = new float[Shape.PATHS][shape.rowLength()];
  }

  /** The vector, as (path, channel, row, column); the arguments are as for a hidden layer. */
  float[] describe(IntFunction<float[][]> volume, boolean slid) {
    for (int t : sums.begin(slid)) {
      energies.compute(volume, t);
      for (int y = 0; y < shape.height(); y++) {
        energies.addRow(y, columnSums);
        if (sums.endsRegions(y)) {
          sums.take(t, y, new Strip(0, shape.width(), 0, shape.width()), 0, columnSums);
        }
      }
    }
    return sums.vector();
  }
}
