package org.retigraph.pipeline.report.plot;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Values as strengths of ink: purple for sizes, or orange and blue for signs.
 *
 * @param most the size that gets full ink
 * @param power below 1, faint values get more ink than is their share, so that surrounds show
 */
public record Ink(double most, boolean signed, double power) {
  private static final int PURPLE = 0xff3f007d;
  private static final int STEPS = 65;

  public static Ink of(DoubleStream values, boolean signed, double power) {
    return new Ink(
        Math.max(Double.MIN_NORMAL, values.map(Math::abs).max().orElse(0)), signed, power);
  }

  public int colour(double value) {
    return Colours.faded(
        signed ? value < 0 ? Colours.BLUE : Colours.RED : PURPLE,
        Math.pow(Math.abs(value) / most, power));
  }

  /** Draws values, row by row, over a box. */
  public Mark raster(Box box, int width, double[] values) {
    return new Mark.Raster(box, width, Arrays.stream(values).mapToInt(this::colour).toArray());
  }

  /** Draws an upright colour bar, with its numbers and its unit to the right. */
  public void bar(Figure figure, Box box, String unit) {
    double least = signed ? -most : 0;
    figure.add(
        raster(
            box,
            1,
            IntStream.range(0, STEPS)
                .mapToDouble(k -> most - (most - least) * k / (STEPS - 1))
                .toArray()));
    figure.add(box.outline(Colours.GREY));
    figure.label(box.right() + 4, box.top() + 5, Axis.number(most, 2), 0);
    figure.label(box.right() + 4, box.bottom() - 5, Axis.number(least, 2), 0);
    figure.upright(box.right() + 58, box.centreY(), unit);
  }

  /** Draws a lying colour bar of shares of the peak, with its name above it. */
  public void barOfShares(Figure figure, Box box) {
    double least = signed ? -most : 0;
    figure.add(
        raster(
            box,
            STEPS,
            IntStream.range(0, STEPS)
                .mapToDouble(k -> least + (most - least) * k / (STEPS - 1))
                .toArray()));
    figure.add(box.outline(Colours.GREY));
    figure.label(box.left() - 4, box.centreY(), signed ? "-1" : "0", 1);
    figure.label(box.right() + 4, box.centreY(), "1", 0);
    figure.label(box.centreX(), box.top() - 10, "share of the peak", 0.5);
  }
}
