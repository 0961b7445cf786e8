package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.distribution.continuous.TDistribution;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.util.Digest;

/**
 * Resamples whole stretches of the stimulus. Neighbouring frames succeed and fail together, and so
 * do the showings of one clip. Resampling single frames would give intervals far too narrow.
 *
 * <p>Each side of the percentile interval is widened by {@link #SHARED_TRAINING}, and by Student's
 * t quantile over the normal one for the number of stretches. A test stimulus is never trained on,
 * and gets only the second factor. On simulated spikes that ignore 900 frames of smooth noise, 19
 * of 300 intervals of {@code ridge} and {@code bglr} missed chance, and one of those runs beat the
 * controls.
 */
public final class Bootstrap {
  private static final int RESAMPLES = 2000;
  private static final int MOST_STRETCHES = 400;

  /**
   * Folds train on each other's scored frames, so a chance resemblance between two stretches helps
   * or harms both. Where spikes ignore the stimulus, that doubles the variance of a pooled score,
   * which resampling cannot see.
   */
  private static final double SHARED_TRAINING = Math.sqrt(2);

  /**
   * How much wider the true spread of a score is than the spread of its resamples.
   *
   * @param error the factor on a standard error
   * @param interval that on a 95 % interval, which also allows for having few stretches
   */
  public record Widening(double error, double interval) {}

  private final ScoredStimulus stimulus;
  private final int[] stretchOf;
  private final DMatrixRMaj draws;
  private final Widening widening;
  private final long seed;

  /**
   * Where folds hold out repeats, each fold's showing of a stretch is resampled on its own. There
   * are no intervals if replays leave too few stretches.
   */
  public Bootstrap(CrossValidation design, ScoredStimulus stimulus) {
    this.stimulus = stimulus;
    seed = design.seed();
    int[] frames = stimulus.frames();
    boolean inFolds = stimulus.use() == Use.BOTH;
    Showings showings = design.frameSet().together();
    int distinct = showings.distinctAmong(frames);
    int wanted = distinct / design.frameSet().stretchLength(distinct);
    int[] parts =
        showings.parts(
            frames, Math.max(1, Math.min(MOST_STRETCHES / stimulus.repeatFolds(), wanted)));
    int[] used = Arrays.stream(parts).distinct().sorted().toArray();
    stretchOf = Arrays.stream(parts).map(part -> Arrays.binarySearch(used, part)).toArray();
    int stretches = used.length * stimulus.repeatFolds();
    SplittableRandom random = design.random("bootstrap", 0);
    draws = new DMatrixRMaj(RESAMPLES, stretches);
    for (int resample : Rows.all(RESAMPLES)) {
      random.ints(stretches, 0, stretches).forEach(stretch -> draws.add(resample, stretch, 1));
    }
    boolean tooFew = stretches < FrameSet.FEWEST_STRETCHES && showings != Showings.ALL_NEW;
    double error = inFolds ? SHARED_TRAINING : 1;
    widening = new Widening(error, tooFew ? Double.NaN : error * studentOverNormal(stretches - 1));
  }

  private static double studentOverNormal(int degrees) {
    return degrees < 1
        ? Double.NaN
        : new TDistribution(degrees).inverseCumulativeProbability(0.975)
            / new NormalDistribution().inverseCumulativeProbability(0.975);
  }

  /** Two bootstraps that agree in this draw the same frames, so their estimates can be paired. */
  public String fingerprint() {
    return new Digest()
        .add(seed)
        .add(stimulus.repeatFolds())
        .add(stimulus.frames())
        .add(stretchOf)
        .hex();
  }

  ScoredStimulus stimulus() {
    return stimulus;
  }

  int stretches() {
    return draws.numCols;
  }

  int stretchOf(int frame, int fold) {
    return stretchOf[Arrays.binarySearch(stimulus.frames(), frame)] * stimulus.repeatFolds()
        + fold % stimulus.repeatFolds();
  }

  /** For each resample, how often it holds each stretch. */
  DMatrixRMaj draws() {
    return draws;
  }

  Widening widening() {
    return widening;
  }
}
