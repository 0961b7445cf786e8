package org.retigraph.pipeline.analysis;

import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.split.HeldOutBy;

/**
 * How well held-out frames were reconstructed.
 *
 * @param meanFrame the score of the training frames' mean, which a decoder has to beat
 */
public record DecodingScores(
    Score decoder, Score meanFrame, Optional<HeldOutBy> heldOut, List<Sample> samples) {
  /** A held-out frame and its reconstruction, in grey levels row by row. */
  public record Sample(int frame, double[] truth, double[] reconstruction) {}

  public Judgement judgement() {
    return Judgement.of(decoder, List.of(meanFrame), heldOut);
  }
}
