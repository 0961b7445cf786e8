package org.retigraph.model.tuning;

/**
 * The frames to leave out between training and held-out frames of a movie. Shorter gaps leak: the
 * stimulus and the response both change slowly.
 */
public final class Gap {
  public static final int LEAST_FRAMES = 42;

  private static final double LEAST_SECONDS = 0.7;

  private Gap() {}

  /**
   * The shortest gap that is safe.
   *
   * @param span the frames that one prediction sees
   * @param hertz the frame rate, or 0 if it is unknown
   */
  public static int frames(int span, double hertz) {
    return Math.max(Math.max(LEAST_FRAMES, span), (int) Math.ceil(LEAST_SECONDS * hertz - 1e-9));
  }
}
