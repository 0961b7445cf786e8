package org.retigraph.pipeline.stage.explain;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a trained model attends to, in the extractors' own features. Arrays by feature hold lag 0's
 * features, then those one frame back and so on, as far as the transforms reach.
 *
 * @param average the features' spike-triggered average, in each feature's standard deviations
 * @param metric empty for a model that has neither a metric nor weights
 * @param example empty for a model without voters
 * @param confusing the frames whose labels most differ from their neighbours', the worst first
 */
public record FeatureAttribution(
    double[] average,
    Optional<MetricAttribution> metric,
    Optional<Example> example,
    List<Confusion> confusing) {
  /**
   * The voters behind one prediction.
   *
   * @param label the share of repeats in which the target fired
   * @param nearBy by feature, its share in making the strongest voters nearer than the others
   */
  public record Example(int frame, double label, List<Ballot> voters, double[] nearBy) {}

  /** A training frame, its label, and its share of the vote for firing. */
  public record Ballot(int frame, double label, double share) {}

  /** A frame's label beside the mean of its neighbours' labels. */
  public record Confusion(int frame, double label, double neighbours) {}

  /** The frames that it speaks of. */
  public IntStream frames() {
    return IntStream.concat(
        example.stream()
            .flatMapToInt(
                one ->
                    IntStream.concat(
                        IntStream.of(one.frame()), one.voters().stream().mapToInt(Ballot::frame))),
        confusing.stream().mapToInt(Confusion::frame));
  }
}
