package org.retigraph.extractors.sift3d;

import java.util.Arrays;
import org.retigraph.extractors.Feature;

/**
 * Histograms of gradients in 4 x 4 x 4 cells along a keypoint's axes, ordered (third axis, second
 * axis, first axis, direction). Cells are 5 sigmas apart, and cell (2, 2, 2) is on the keypoint.
 */
final class Descriptor implements Neighbourhood.Visitor {
  private static final int CELLS = 4;
  private static final int BINS = 12;
  static final int LENGTH = CELLS * CELLS * CELLS * BINS;

  private static final double CELL_SIGMAS = 5;
  private static final double LEAST_SQUARED_GRADIENT = 1.1920929e-6;

  /** The cap on an element of the unit vector, which keeps a few strong edges from ruling it. */
  private static final double CAP = 1.0 / 30;

  private final Orientation axes;
  private final double cellsPerPixel;
  private final double[] histograms = new double[LENGTH];
  private Icosahedron.Face face = Icosahedron.anyFace();

  private Descriptor(Orientation axes, double sigma) {
    this.axes = axes;
    cellsPerPixel = 1 / (CELL_SIGMAS * sigma);
  }

  static float[] of(Neighbourhood around, Orientation axes) {
    double sigma = around.centre().sigma();
    Descriptor descriptor = new Descriptor(axes, sigma);
    around.forEach(CELL_SIGMAS * Math.sqrt(2) * sigma, 2, descriptor);
    double[] unit =
        normalised(
            Arrays.stream(normalised(descriptor.histograms))
                .map(value -> Math.min(CAP, value))
                .toArray());
    float[] values = new float[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      values[i] = (float) unit[i];
    }
    return values;
  }

  private static double[] normalised(double[] values) {
    double length =
        Math.sqrt(Arrays.stream(values).map(value -> value * value).sum()) + Math.ulp(1.0);
    return Arrays.stream(values).map(value -> value / length).toArray();
  }

  static Feature feature(int index) {
    int bin = index % BINS;
    int x = index / BINS % CELLS;
    int y = index / (BINS * CELLS) % CELLS;
    int t = index / (BINS * CELLS * CELLS);
    return Feature.named("t" + t + "_y" + y + "_x" + x + "_bin" + bin)
        .withDirection(Icosahedron.VERTICES.get(bin).direction())
        .withCell(new Feature.DescriptorCell(0, x, y, t));
  }

  @Override
  public void visit(Vector3 offset, Vector3 gradient, double weight) {
    Vector3 place = axes.project(offset);
    double x = place.x() * cellsPerPixel + CELLS / 2.0;
    double y = place.y() * cellsPerPixel + CELLS / 2.0;
    double t = place.t() * cellsPerPixel + CELLS / 2.0;
    if (x < 0 || y < 0 || t < 0 || x >= CELLS || y >= CELLS || t >= CELLS) {
      return;
    }
    Vector3 z = axes.project(gradient).times(weight);
    if (z.dot(z) < LEAST_SQUARED_GRADIENT) {
      return;
    }
    face = Icosahedron.faceOf(z.x(), z.y(), z.t(), face);
    double a = face.dualA().dot(z);
    double b = face.dualB().dot(z);
    double c = face.dualC().dot(z);
    double scale = z.length() / (a + b + c);
    // SIFT3D gives the first vertex the second one's share, and the second the first one's.
    spread(x, y, t, scale * b, scale * a, scale * c);
  }

  /** Shares three amounts, for the current face's vertices, among the eight cells round a point. */
  private void spread(double x, double y, double t, double toA, double toB, double toC) {
    for (int corner = 0; corner < 8; corner++) {
      int i = (int) x + (corner & 1);
      int j = (int) y + ((corner >> 1) & 1);
      int l = (int) t + (corner >> 2);
      if (i < CELLS && j < CELLS && l < CELLS) {
        double share = (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (1 - Math.abs(t - l));
        int cell = BINS * (i + CELLS * (j + CELLS * l));
        histograms[cell + face.a()] += share * toA;
        histograms[cell + face.b()] += share * toB;
        histograms[cell + face.c()] += share * toC;
      }
    }
  }
}
