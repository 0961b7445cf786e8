package org.retigraph.extractors.dog;

/**
 * The settings of {@code dog}.
 *
 * @param grid the most pooling cells along a frame's longer side
 * @param lags how many lags a vector holds
 * @param lagStep frames from one lag to the next
 * @param centre the centre's sigma, in grid steps
 * @param surround the surround's sigma, as a multiple of the centre's
 * @param surroundWeight the surround's strength; at 1, uniform light gives no response
 * @param tau the time constant of the temporal filter's fast lobe, in frames
 */
public record DogSettings(
    int grid,
    int lags,
    int lagStep,
    double centre,
    double surround,
    double surroundWeight,
    double tau) {
  public DogSettings {
    if (grid < 1 || grid > 128 || lags < 1 || lags > 32 || lagStep < 1 || lagStep > 100) {
      throw new IllegalArgumentException(
          "grid must be from 1 to 128, lags from 1 to 32, and lag-step from 1 to 100");
    }
    if (!(centre > 0 && surround > 1 && surroundWeight >= 0 && surroundWeight <= 1)) {
      throw new IllegalArgumentException(
          "centre must be above 0, surround above 1, and surround-weight from 0 to 1");
    }
    if (!(tau >= 0.25 && tau <= 100)) {
      throw new IllegalArgumentException("tau must be from 0.25 to 100 frames");
    }
  }
}
