package org.retigraph.pipeline.stage.extract;

/**
 * For ready-made features.
 *
 * @param window how many frames each vector saw, where no description says. The gap around held-out
 *     frames is at least as long.
 */
public record FeatureSettings(int window) {
  public static final FeatureSettings DEFAULT = new FeatureSettings(1);

  public FeatureSettings {
    if (window < 1) {
      throw new IllegalArgumentException("window must be at least 1");
    }
  }
}
