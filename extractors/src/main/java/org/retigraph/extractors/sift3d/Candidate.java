package org.retigraph.extractors.sift3d;

import java.util.Comparator;

/** A voxel of one level of the pyramid; x, y and t count the voxels of its octave. */
record Candidate(int octave, int level, int x, int y, int t) {
  /** The order in which SIFT3D lists keypoints. */
  static final Comparator<Candidate> SCAN_ORDER =
      Comparator.comparingInt(Candidate::octave)
          .thenComparingInt(Candidate::level)
          .thenComparingInt(Candidate::t)
          .thenComparingInt(Candidate::y)
          .thenComparingInt(Candidate::x);

  /** A voxel's edge, in the movie's pixels and frames. */
  int unit() {
    return 1 << octave;
  }

  /** In the movie's pixels. */
  double sigma() {
    return Pyramid.sigma(octave, level);
  }

  /** The squared distance to a point that is given in the movie's pixels and frames. */
  long squaredDistance(int column, int row, int frame) {
    long dx = (long) x * unit() - column;
    long dy = (long) y * unit() - row;
    long dt = (long) t * unit() - frame;
    return dx * dx + dy * dy + dt * dt;
  }
}
