package org.retigraph.extractors.sift3d;

import java.util.Arrays;

/**
 * The gradients round a candidate, in its own level.
 *
 * @param gain the factor that brings the window's largest grey level to 1
 */
record Neighbourhood(Octave octave, Candidate centre, double gain) {
  /** Receives a voxel's offset from the centre and its weighted gradient, in the movie's units. */
  @FunctionalInterface
  interface Visitor {
    void visit(Vector3 offset, Vector3 gradient, double weight);
  }

  /**
   * Visits the voxels within {@code sigmas * sigma} of the centre, except those on the volume's
   * border. Each has a Gaussian weight, which is 1 at the centre.
   */
  void forEach(double sigma, double sigmas, Visitor visitor) {
    int unit = centre.unit();
    double radius = sigmas * sigma / unit;
    int reach = (int) radius;
    double[] falloff = new double[reach + 1];
    Arrays.setAll(falloff, i -> Math.exp(-0.5 * Math.pow(i * unit / sigma, 2)));
    double scale = gain / (2 * unit);
    for (int y = Math.max(1, centre.y() - reach);
        y <= Math.min(octave.height() - 2, centre.y() + reach);
        y++) {
      float[][] above = octave.slice(centre.level(), y - 1);
      float[][] here = octave.slice(centre.level(), y);
      float[][] below = octave.slice(centre.level(), y + 1);
      int dy = y - centre.y();
      for (int t = Math.max(1, centre.t() - reach);
          t <= Math.min(octave.depth() - 2, centre.t() + reach);
          t++) {
        int dt = t - centre.t();
        double room = radius * radius - dy * dy - dt * dt;
        int chord = room < 0 ? -1 : (int) Math.sqrt(room);
        double rowWeight = falloff[Math.abs(dy)] * falloff[Math.abs(dt)];
        for (int x = Math.max(1, centre.x() - chord);
            x <= Math.min(octave.width() - 2, centre.x() + chord);
            x++) {
          int dx = x - centre.x();
          visitor.visit(
              new Vector3(dx * unit, dy * unit, dt * unit),
              new Vector3(
                  scale * (here[t][x + 1] - here[t][x - 1]),
                  scale * (below[t][x] - above[t][x]),
                  scale * (here[t + 1][x] - here[t - 1][x])),
              rowWeight * falloff[Math.abs(dx)]);
        }
      }
    }
  }
}
