package org.retigraph.pipeline.report.plot;

/** A rectangle in a figure's pixels. */
public record Box(double left, double top, double width, double height) {
  public double right() {
    return left + width;
  }

  public double bottom() {
    return top + height;
  }

  public double centreX() {
    return left + width / 2;
  }

  public double centreY() {
    return top + height / 2;
  }

  public Mark outline(int colour) {
    return new Mark.Line(
        new double[] {left, right(), right(), left, left},
        new double[] {top, top, bottom(), bottom(), top},
        colour,
        1,
        false);
  }
}
