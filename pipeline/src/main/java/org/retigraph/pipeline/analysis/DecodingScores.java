package org.retigraph.pipeline.analysis;

import java.util.List;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.RegressionScore;

/**
 * How well held-out frames were reconstructed.
 *
 * @param meanFrame the score of the training frames' mean, which a decoder has to beat
 */
public record DecodingScores(
    RegressionScore decoder, RegressionScore meanFrame, List<Sample> samples) {
  /** A held-out frame and its reconstruction, in grey levels row by row. */
  public record Sample(int frame, double[] truth, double[] reconstruction) {}

  public Judgement judgement() {
    return Judgement.of(decoder, List.of(meanFrame));
  }
}
