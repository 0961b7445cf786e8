package org.retigraph.pipeline.report.plot;

import java.util.stream.DoubleStream;

/** One thing drawn, in pixels from a figure's top left. Colours are 0xAARRGGBB. */
public sealed interface Mark {
  /** An open line through points. */
  record Line(double[] x, double[] y, int colour, double width, boolean dashed) implements Mark {
    public static Line between(
        double x0, double y0, double x1, double y1, int colour, double width) {
      return new Line(new double[] {x0, x1}, new double[] {y0, y1}, colour, width, false);
    }
  }

  /** A filled rectangle. */
  record Patch(Box box, int colour) implements Mark {}

  /** A disc, or a ring. */
  record Dot(double x, double y, double radius, int colour, boolean filled) implements Mark {}

  /**
   * Text, centred vertically on y.
   *
   * @param anchor 0 if x is its start, 0.5 if its middle, 1 if its end
   * @param upright whether it reads upwards
   */
  record Label(double x, double y, String text, double anchor, boolean upright) implements Mark {
    static final int SIZE = 12;
  }

  /** Another mark that stands for one cell, which it names and, on a page, leads to. */
  record OfCell(String id, Mark mark) implements Mark {}

  /** Pixels, row by row, stretched over a box without smoothing. */
  record Raster(Box box, int width, int[] colours) implements Mark {
    /** From levels of 0 to 255. */
    public static Raster grey(Box box, int width, DoubleStream levels) {
      return new Raster(box, width, levels.mapToInt(Colours::grey).toArray());
    }

    java.awt.image.BufferedImage image() {
      var image =
          new java.awt.image.BufferedImage(
              width, colours.length / width, java.awt.image.BufferedImage.TYPE_INT_ARGB);
      image.setRGB(0, 0, width, image.getHeight(), colours, 0, width);
      return image;
    }
  }
}
