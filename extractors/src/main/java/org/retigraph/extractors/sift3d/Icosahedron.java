package org.retigraph.extractors.sift3d;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The twelve direction bins of a descriptor, and the faces that share a gradient among them. */
final class Icosahedron {
  private static final double GOLDEN = (1 + Math.sqrt(5)) / 2;

  static final List<Vector3> VERTICES =
      Stream.of(
              new Vector3(0, 1, GOLDEN),
              new Vector3(0, -1, GOLDEN),
              new Vector3(0, 1, -GOLDEN),
              new Vector3(0, -1, -GOLDEN),
              new Vector3(1, GOLDEN, 0),
              new Vector3(-1, GOLDEN, 0),
              new Vector3(1, -GOLDEN, 0),
              new Vector3(-1, -GOLDEN, 0),
              new Vector3(GOLDEN, 0, 1),
              new Vector3(-GOLDEN, 0, 1),
              new Vector3(GOLDEN, 0, -1),
              new Vector3(-GOLDEN, 0, -1))
          .map(vertex -> vertex.times(1 / vertex.length()))
          .toList();

  /** SIFT3D's order, of the faces and within each; both affect the descriptor. */
  private static final int[][] CORNERS = {
    {0, 1, 8}, {0, 8, 4}, {0, 4, 5}, {0, 5, 9}, {0, 9, 1},
    {1, 6, 8}, {8, 6, 10}, {8, 10, 4}, {4, 10, 2}, {4, 2, 5},
    {5, 2, 11}, {5, 11, 9}, {9, 11, 7}, {9, 7, 1}, {1, 7, 6},
    {3, 6, 7}, {3, 7, 11}, {3, 11, 2}, {3, 2, 10}, {3, 10, 6}
  };

  private static final Face[] FACES = Arrays.stream(CORNERS).map(Face::of).toArray(Face[]::new);

  /** How far outside a face, in barycentric units, a ray still counts as meeting it. */
  private static final double EDGE_TOLERANCE = 1.1920929e-6;

  /** A ray this far inside a face meets no other, even with the tolerance. */
  private static final double CLEAR_OF_EDGES = 1e-4;

  private Icosahedron() {}

  /** Vertices a, b and c. A vector's dot product with {@code dualA} is its coefficient of a. */
  record Face(int a, int b, int c, Vector3 dualA, Vector3 dualB, Vector3 dualC) {
    private static Face of(int[] corners) {
      Vector3 a = VERTICES.get(corners[0]);
      Vector3 b = VERTICES.get(corners[1]);
      Vector3 c = VERTICES.get(corners[2]);
      double scale = 1 / a.dot(b.cross(c));
      return new Face(
          corners[0],
          corners[1],
          corners[2],
          b.cross(c).times(scale),
          c.cross(a).times(scale),
          a.cross(b).times(scale));
    }

    private boolean holds(double x, double y, double t, double margin) {
      Vector3 ray = new Vector3(x, y, t);
      double shareA = dualA.dot(ray);
      double shareB = dualB.dot(ray);
      double shareC = dualC.dot(ray);
      double total = shareA + shareB + shareC;
      double least = margin * total;
      return total > 0 && shareA >= least && shareB >= least && shareC >= least;
    }
  }

  static Face anyFace() {
    return FACES[0];
  }

  /**
   * The first face that a ray meets. The answer does not depend on {@code guess}, but neighbouring
   * voxels mostly share a face, so the last answer saves the search.
   */
  static Face faceOf(double x, double y, double t, Face guess) {
    if (guess.holds(x, y, t, CLEAR_OF_EDGES)) {
      return guess;
    }
    for (Face face : FACES) {
      if (face.holds(x, y, t, -EDGE_TOLERANCE)) {
        return face;
      }
    }
    throw new IllegalArgumentException("a ray must be finite and not zero");
  }
}
