package org.retigraph.extractors.sift;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.local.GradientHistograms;

/** SIFT's eight directions. As in OpenCV, they turn anticlockwise on screen from the x axis. */
final class CompassBins implements GradientHistograms.Bins {
  static final int COUNT = 8;

  static Feature.Direction direction(int bin) {
    double angle = -2 * Math.PI * bin / COUNT;
    return new Feature.Direction(Math.cos(angle), Math.sin(angle), 0);
  }

  @Override
  public List<Feature.Direction> directions() {
    return IntStream.range(0, COUNT).mapToObj(CompassBins::direction).toList();
  }

  @Override
  public void add(double x, double y, double t, float[] histogram) {
    double position = Math.atan2(-y, x) / (2 * Math.PI) * COUNT + COUNT;
    int bin = (int) position;
    double length = Math.sqrt(x * x + y * y);
    histogram[bin % COUNT] += (float) (length * (bin + 1 - position));
    histogram[(bin + 1) % COUNT] += (float) (length * (position - bin));
  }
}
