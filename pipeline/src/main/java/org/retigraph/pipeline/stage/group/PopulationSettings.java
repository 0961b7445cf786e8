package org.retigraph.pipeline.stage.group;

/**
 * What the other cells add to a target.
 *
 * @param share how strongly a cell's metric is tied to those of similar cells; 0 is not at all
 * @param denoise whether training labels are smoothed along time
 * @param components for {@code --target count}, the principal components through which the pattern
 *     of firing cells is predicted; 0 leaves it out
 */
public record PopulationSettings(double share, boolean denoise, int components) {
  public static final PopulationSettings DEFAULT = new PopulationSettings(0, false, 6);

  public PopulationSettings {
    if (!(share >= 0 && share <= 1e6) || components < 0) {
      throw new IllegalArgumentException("share must be from 0 to 1e6, and components at least 0");
    }
  }
}
