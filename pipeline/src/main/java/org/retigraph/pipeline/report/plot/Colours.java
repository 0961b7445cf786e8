package org.retigraph.pipeline.report.plot;

/** Colours that readers with any common colour blindness can tell apart. */
public final class Colours {
  public static final int INK = 0xff222222;
  public static final int GREY = 0xff888888;
  public static final int BAR = 0xffb4b4b4;
  public static final int FAINT = 0xffe4e4e4;

  public static final int BLUE = 0xff0072b2;
  public static final int RED = 0xffd55e00;

  /** Okabe and Ito's. */
  private static final int[] SERIES = {
    BLUE, RED, 0xff009e73, 0xffcc79a7, 0xffe69f00, 0xff56b4e9, 0xff000000, 0xffb8a800
  };

  private Colours() {}

  public static int series(int index) {
    return SERIES[index % SERIES.length];
  }

  /** The colour with an opacity from 0 to 1. */
  public static int faded(int colour, double opacity) {
    return (int) Math.round(255 * Math.max(0, Math.min(1, opacity))) << 24 | (colour & 0xffffff);
  }

  /** An opaque grey, from a level of 0 to 255. */
  public static int grey(double level) {
    return 0xff000000 | 0x010101 * (int) Math.max(0, Math.min(255, Math.round(level)));
  }
}
