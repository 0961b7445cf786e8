package org.retigraph.model.rate.atlas;

import java.util.Optional;

/**
 * A cell's receptive field, as its fitted model has it.
 *
 * @param filter the slopes of its rate by the stimulus, with the centre of the map positive; for an
 *     ON-OFF or suppressed cell, the first lobe of the course is positive too
 * @param clear false if the screen could show a centre, but no Gaussian fits the map
 * @param cutOff whether the field reaches well beyond the places that the model reads, so that the
 *     centre is too small
 * @param onOffIndex from -1, if only darkening excites the cell, to 1, if only brightening does
 * @param peak of the time course; empty for still images, or if it lies at the end of the look-back
 * @param colourWeights by plane, positive for ON; their sizes sum to 1
 * @param strongest the stimulus that excites the cell most
 * @param strongestRate the spikes a frame that the model gives for that stimulus
 * @param surroundIndex the filter's summed weight beyond 2.5 standard deviations of the centre, as
 *     a share of that within, with the sign turned; empty if the map has no one sign or no whole
 *     centre
 * @param answers to stimuli that the model never saw; empty in older files, like what follows
 * @param fullFilter the mean slopes of the logarithm of the rate, per standard deviation of the
 *     movie
 * @param triggeredAverage the plain mean of the movie before each spike, in its standard deviations
 */
public record CellField(
    SpaceTimeImage filter,
    boolean clear,
    Optional<Centre> centre,
    boolean cutOff,
    Polarity polarity,
    double onOffIndex,
    Optional<Peak> peak,
    double[] colourWeights,
    ResponseCurve nonlinearity,
    SpaceTimeImage strongest,
    double strongestRate,
    Optional<Double> surroundIndex,
    Optional<Answers> answers,
    Optional<FullFilter> fullFilter,
    Optional<FullFilter> triggeredAverage) {
  /**
   * The first lobe of a time course.
   *
   * @param latency in frames, where 0 is the frame of the spike
   * @param biphasicIndex the height of the opposite lobe that follows, as a share of this one's;
   *     empty if the look-back cuts the course off
   */
  public record Peak(double latency, Optional<Double> biphasicIndex) {}

  /**
   * Rates against the stimulus as seen through the cell's leading filter.
   *
   * @param drives the mean of each bin, in standard deviations
   * @param fitted the model's spikes a frame in each bin
   * @param recorded NaN where the cell was not observed
   */
  public record ResponseCurve(float[] drives, float[] fitted, float[] recorded) {}

  /** Its answers to drifting gratings, if the stimulus has a direction. */
  public Optional<Answers.Gratings> gratings() {
    return answers.flatMap(Answers::gratings);
  }

  /** The centre, if its size and shape are the cell's own. */
  public Optional<Centre> wholeCentre() {
    return centre.filter(unused -> !cutOff);
  }
}
