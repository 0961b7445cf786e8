package org.retigraph.pipeline.stage.train;

import java.nio.IntBuffer;
import java.util.List;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.stage.balance.Balancing;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.util.Digest;

/**
 * One unit of work: train on a fold's training frames, then score its test frames. Its methods are
 * the stages that run for each fold, in their order.
 *
 * @param number the fold's, from 0; -1 for the model of all frames
 */
public record FoldJob(
    Combination combination, TrainingChain chain, int number, Fold fold, Response response)
    implements Job {
  /**
   * Raise this whenever the same job would give other scores for a reason that no provider knows.
   */
  private static final int VERSION = 7;

  /** Edges, their weights and the frames' coordinates under a metric of a few dozen rows. */
  private static final long BYTES_PER_FRAME = 1000;

  /** The principal axes of each inner fold, and the covariances from which they are found. */
  private static final long SQUARE_MATRICES = 12;

  public TrainingLabels trainingLabels() {
    return combination.labeller().label(response, fold.train());
  }

  public TrainingLabels balance(TrainingLabels labels) {
    return Balancing.apply(combination.crossValidation().balancer(), labels, seed());
  }

  public TrainingChain.Transformed transform(TrainingLabels balanced, SharedWork shared) {
    return chain.transform(data(), balanced, shared);
  }

  /**
   * Jobs that are equal in this have the same features after their transforms, whatever their
   * labels.
   */
  public List<Object> input() {
    return List.of(
        combination.features().fingerprint(), chain.fingerprint(), IntBuffer.wrap(fold.train()));
  }

  public TrainedModel buildGraphAndTrain(TrainingChain.Transformed transformed) {
    CrossValidation design = combination.crossValidation();
    return chain.train(transformed, design.splitter(), design.goal(), seed());
  }

  public FoldResult predict(TrainedModel trained) {
    long start = System.nanoTime();
    Dataset data = data();
    List<double[]> scores =
        fold.tests().stream().map(test -> trained.predictor().score(data, test)).toList();
    Tuning.Tuned tuned = trained.tuned();
    return new FoldResult(
        scores,
        tuned.choice(),
        tuned.innerScore().orElse(Double.NaN),
        tuned.guessed(),
        tuned.fit().report(),
        trained.loadings().map(Loadings::importance).orElse(new double[0]),
        trained.seconds() + (System.nanoTime() - start) / 1e9);
  }

  /** If training saw only silence, or only firing, that is the prediction. */
  public FoldResult predictConstant(TrainingLabels balanced) {
    return FoldResult.constant(fold, 2 * balanced.labels().mean() - 1);
  }

  public Dataset data() {
    return Dataset.of(combination.features());
  }

  /** Where the cache keeps the result. Test frames' labels are not in it: nothing may see them. */
  public Cache.Key<FoldResult> key(TrainingLabels balanced) {
    Digest digest =
        new Digest()
            .add(VERSION)
            .add(
                combination.features().fingerprint(),
                chain.fingerprint(),
                combination.crossValidation().fingerprint())
            .add(seed());
    fold.tests().forEach(digest::add);
    return new Cache.Key<>("fits", FoldResult.class, balanced.addTo(digest).hex());
  }

  @Override
  public Cache.Key<FoldResult> key() {
    return key(balance(trainingLabels()));
  }

  private long seed() {
    return combination.crossValidation().seedOf(number, fold);
  }

  @Override
  public long bytes() {
    long frames = fold.train().length;
    long width = (long) combination.features().byFrame().width() * (chain.transforms().reach() + 1);
    return BYTES_PER_FRAME * frames
        + SQUARE_MATRICES * Double.BYTES * width * Math.min(width, frames);
  }
}
