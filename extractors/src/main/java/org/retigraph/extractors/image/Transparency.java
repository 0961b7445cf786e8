package org.retigraph.extractors.image;

/** Lays transparent pixels on mid grey, on which both black and white marks stay visible. */
public final class Transparency {
  private static final int BACKGROUND = 128;

  private Transparency() {}

  /** Changes levels from 0 to 255 in place, given each one's opacity from 0 to 1. */
  public static void flatten(float[] levels, float[] opacity) {
    for (int i = 0; i < levels.length; i++) {
      levels[i] = opacity[i] * levels[i] + (1 - opacity[i]) * BACKGROUND;
    }
  }

  /** The sentence that tells the user so. */
  public static String note(Object source) {
    return source
        + " has transparent pixels. They were laid on a background of grey level "
        + BACKGROUND
        + "; if another was shown, save the frames with it.";
  }
}
