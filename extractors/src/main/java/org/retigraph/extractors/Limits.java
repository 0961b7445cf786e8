package org.retigraph.extractors;

/** The refusals that extractors share. */
public final class Limits {
  /** The longest vector. */
  public static final int MOST_FEATURES = 1 << 20;

  private Limits() {}

  /** Refuses frames with a side of fewer than {@code least} pixels. */
  public static void requireSides(String extractor, FrameSize size, int least) {
    if (size.width() < least || size.height() < least) {
      throw new InputException(
          "Frames of "
              + size
              + " pixels are too small for "
              + extractor
              + ", which needs at least "
              + new FrameSize(least, least)
              + ". Use larger frames, or the extractor pixels or dog.");
    }
  }

  /** Refuses vectors too long for any model; {@code cure} is a sentence that says what to do. */
  public static void requireFeatures(String extractor, long count, String cure) {
    if (count > MOST_FEATURES) {
      throw new InputException(
          extractor
              + " would give "
              + count
              + " features, but at most "
              + MOST_FEATURES
              + " are allowed. "
              + cure);
    }
  }

  /** Refuses work of which not even one stream fits in Java's heap. */
  public static void requireMemory(String extractor, FrameSize size, long bytes) {
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes > heap) {
      throw new InputException(
          extractor
              + " needs "
              + (bytes >> 20)
              + " MB for frames of "
              + size
              + " with these settings, but Java may use only "
              + (heap >> 20)
              + " MB. Scale the movie down, or raise Java's -Xmx.");
    }
  }
}
