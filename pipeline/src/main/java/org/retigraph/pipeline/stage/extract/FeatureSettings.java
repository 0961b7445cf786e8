package org.retigraph.pipeline.stage.extract;

/**
 * The {@code features.*} settings.
 *
 * @param window the frames that each ready-made vector saw, where no description says; above 42 it
 *     widens the protocol's gap
 */
public record FeatureSettings(int window) {
  public static final FeatureSettings DEFAULT = new FeatureSettings(1);

  public FeatureSettings {
    if (window < 1) {
      throw new IllegalArgumentException("window must be at least 1");
    }
  }
}
