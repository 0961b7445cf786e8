package org.retigraph.pipeline.stage.group;

/**
 * The {@code population.*} settings.
 *
 * @param share how strongly a cell's metric is tied to those of its neighbours on the cell graph; 0
 *     is not at all
 * @param denoise whether training labels are smoothed along time
 * @param components the principal components through which the response pattern is predicted
 */
public record PopulationSettings(double share, boolean denoise, int components) {
  public static final PopulationSettings DEFAULT = new PopulationSettings(0, false, 6);

  public PopulationSettings {
    if (!(share >= 0 && share <= 1e6) || components < 0) {
      throw new IllegalArgumentException("share must be from 0 to 1e6, and components at least 0");
    }
  }
}
