package org.retigraph.pipeline.analysis;

/**
 * The {@code decode.*} settings.
 *
 * @param components how many of the stimulus's principal components are decoded
 * @param lags a frame is decoded from the response in this many frames on each side of it; cells
 *     that signal change fired before it
 */
public record DecodeSettings(int components, int lags) {
  public static final DecodeSettings DEFAULT = new DecodeSettings(20, 8);

  public DecodeSettings {
    if (components < 1 || lags < 1 || lags > 1000) {
      throw new IllegalArgumentException("components must be at least 1, and lags from 1 to 1000");
    }
  }
}
