package org.retigraph.extractors.sift3d;

import org.retigraph.extractors.Feature;

/** A vector along columns, rows and time. */
record Vector3(double x, double y, double t) {
  double dot(Vector3 other) {
    return x * other.x + y * other.y + t * other.t;
  }

  Vector3 cross(Vector3 other) {
    return new Vector3(
        y * other.t - t * other.y, t * other.x - x * other.t, x * other.y - y * other.x);
  }

  Vector3 times(double factor) {
    return new Vector3(factor * x, factor * y, factor * t);
  }

  double length() {
    return Math.sqrt(dot(this));
  }

  Feature.Direction direction() {
    return new Feature.Direction(x, y, t);
  }
}
