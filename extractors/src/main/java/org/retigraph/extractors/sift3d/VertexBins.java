package org.retigraph.extractors.sift3d;

import java.util.List;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.local.GradientHistograms;

/** 3D-SIFT's twelve directions. Unlike in {@link Descriptor}, each vertex gets its own share. */
final class VertexBins implements GradientHistograms.Bins {
  @Override
  public List<Feature.Direction> directions() {
    return Icosahedron.VERTICES.stream().map(Vector3::direction).toList();
  }

  @Override
  public void add(double x, double y, double t, float[] histogram) {
    Icosahedron.Face face = Icosahedron.faceOf(x, y, t, Icosahedron.anyFace());
    Vector3 gradient = new Vector3(x, y, t);
    // A gradient on an edge may lie just outside the face.
    double a = Math.max(0, face.dualA().dot(gradient));
    double b = Math.max(0, face.dualB().dot(gradient));
    double c = Math.max(0, face.dualC().dot(gradient));
    double scale = gradient.length() / (a + b + c);
    histogram[face.a()] += (float) (scale * a);
    histogram[face.b()] += (float) (scale * b);
    histogram[face.c()] += (float) (scale * c);
  }
}
