package org.retigraph.pipeline.analysis;

/**
 * The settings of the command {@code decode}.
 *
 * @param components how many principal components of the frames are decoded. The frames are first
 *     shrunk to {@code pixels.size}.
 * @param lags a frame is decoded from the response in this many frames on each side of it
 */
public record DecodeSettings(int components, int lags) {
  public static final DecodeSettings DEFAULT = new DecodeSettings(20, 8);

  public DecodeSettings {
    if (components < 1 || lags < 1 || lags > 1000) {
      throw new IllegalArgumentException("components must be at least 1, and lags from 1 to 1000");
    }
  }
}
