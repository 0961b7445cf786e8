package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.retigraph.model.data.State;
import org.retigraph.model.trains.Rung;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.TrainSettings;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.util.Digest;

/**
 * One model with its transforms and settings. It learns one label, as a {@code LabelChain}, or all
 * cells' firing rates at once, as a {@code RateChain}. A {@link Job} needs no more of it than this.
 */
public interface ModelChain {

  /** The model's name. */
  String name();

  TransformChain transforms();

  /** Stands for the trainer, the transforms and their settings in cache keys. */
  String fingerprint();

  /**
   * What it is fitted to in order to predict a target's response.
   *
   * @throws InputException if it cannot predict that
   */
  Response fittedTo(Response target);

  /**
   * The chain that predicts a target's response, which for spike trains has a second stage.
   *
   * @throws InputException if the recording or its split does not allow that
   */
  default ModelChain suitedTo(Response target, TrainSettings settings, CrossValidation design) {
    return this;
  }

  /** Looks at the job's training frames, and at no others. */
  TrainingSet trainingSet(Job job);

  /** The inverse of {@link Predictor#states()}. */
  Predictor restore(List<State> states);

  /** Roughly the heap that a fit to so many frames, features and outputs holds. */
  long bytes(long frames, long width, long outputs);

  /** What a reader must know about how it predicts a target, to which it has been suited. */
  default Optional<String> caveat(Response target) {
    return Optional.empty();
  }

  /** The earlier frames whose vectors a prediction may read. */
  default int reach() {
    return transforms().reach();
  }

  /**
   * The sets of frames to predict: a fold's test sets, and then any that {@link #readOut} needs.
   */
  default List<int[]> predictedSets(Fold fold) {
    return fold.tests();
  }

  /** Its predictions of when in a frame the spikes fall, see {@link FoldResult#gain}. */
  default List<Rung> rungs() {
    return List.of();
  }

  /** By output, its prediction in some of a job's frames; then the same for each of the rungs. */
  default IntFunction<double[]> predict(Predictor predictor, Job job, int[] frames) {
    return predictor.predict(job.data(), frames);
  }

  /** Adds to a cache key the held-out spikes that {@link #predict} reads in some frames. */
  default void addSpikesRead(Digest digest, Job job, int[] frames) {}

  /**
   * A target's predictions, from those of what the model was {@link #fittedTo}.
   *
   * @param fold the job's, less the frames in which the target was not observed
   */
  default FoldResult readOut(FoldResult fit, Response target, Fold fold) {
    return fit;
  }

  /**
   * The model of all frames as it is saved, and as it predicts a test stimulus, given the folds'
   * results.
   */
  default FoldResult checked(
      FoldResult whole, List<FoldResult> folds, SplitTarget target, Resources resources) {
    return whole;
  }
}
