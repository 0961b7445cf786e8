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

  /** The largest box of another's shape that fits in this one, at its top left. */
  public Box fitted(Box shape) {
    double scale = Math.min(width / shape.width, height / shape.height);
    return new Box(left, top, scale * shape.width, scale * shape.height);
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
