package org.retigraph.pipeline.stage.score;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.Output;
import org.retigraph.pipeline.stage.train.FoldResult;

/**
 * One output's predictions in one test set, beside what was recorded there.
 *
 * @param output in the trials that the fold scores
 * @param mean the output's in the fold's training frames
 * @param gains as {@link FoldResult#gain}; empty for a prediction of nothing finer than frames
 */
public record HeldOut(
    TestSet set, Output output, double mean, double[] predictions, double[] gains) {
  public HeldOut(TestSet set, Output output, double mean, double[] predictions) {
    this(set, output, mean, predictions, new double[0]);
  }

  /** The bits that knowing the spikes' bins and trials adds in its frame i. */
  double gain(int i) {
    return gains.length == 0 ? 0 : gains[i];
  }

  public int fold() {
    return set.fold();
  }

  public int[] frames() {
    return set.frames();
  }

  /** The firing probability, or the count, in its frame i. */
  public double recorded(int i) {
    return output.recorded(frames()[i]);
  }

  /** The score, or the predicted count. */
  public double predicted(int i) {
    return output.predicted(predictions[i]);
  }

  int stretch(int i) {
    return set.stretches()[i];
  }

  Score.Draw draw(Map<Measure, Double> values) {
    return new Score.Draw(set.number(), fold(), frames().length, values);
  }

  /**
   * Only the frames that were observed in several trials, as a ceiling needs; empty if no set has
   * any.
   */
  static Optional<List<HeldOut>> repeated(List<HeldOut> sets) {
    return Optional.of(sets.stream().map(HeldOut::repeated).toList())
        .filter(kept -> kept.stream().anyMatch(own -> own.frames().length > 0));
  }

  private HeldOut repeated() {
    int[] kept =
        IntStream.range(0, frames().length)
            .filter(i -> output.repeated(frames()[i]) && output.weight(frames()[i]) > 0)
            .toArray();
    return new HeldOut(set.select(kept), output, mean, Rows.pick(predictions, kept));
  }
}
