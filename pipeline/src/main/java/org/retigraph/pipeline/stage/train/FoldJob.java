package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.stage.balance.Labeller;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.Parallel;

/** One unit of work: train on a fold's training frames, then score its test frames. */
public record FoldJob(
    FeatureMatrix features,
    TrainingChain method,
    Labeller labeller,
    Response response,
    Fold fold,
    CrossValidation folds) {
  /**
   * Raise this whenever the same job would give other scores for a reason that no provider knows.
   */
  private static final int VERSION = 3;

  /** Test frames' labels are not in the key, since nothing here may depend on them. */
  public String digest() {
    Digest digest =
        new Digest()
            .add(VERSION)
            .add(features.fingerprint(), method.fingerprint(), folds.fingerprint())
            .add(seed())
            .add(fold.train());
    fold.tests().forEach(digest::add);
    return labeller.teach(response, fold.train()).addTo(digest).hex();
  }

  public Cache.Key<FoldResult> key() {
    return new Cache.Key<>("fits", FoldResult.class, digest());
  }

  private long seed() {
    return Digest.seed(folds.seed(), "fit", fold.number());
  }

  public boolean trainable() {
    return response.labels(fold.train()).vary();
  }

  public Dataset data() {
    return new Dataset(
        Nodes.of(features.timeline()),
        features.units(),
        fold.train(),
        labeller.teach(response, fold.train()),
        Optional.empty());
  }

  public Trained train() {
    return method.train(data(), folds.balance(), folds.splitter(), folds.goal(), seed());
  }

  public FoldResult run() {
    // If training saw only silence, or only firing, that is the prediction.
    return trainable()
        ? score(train())
        : FoldResult.constant(fold, 2 * response.labels(fold.train()).mean() - 1);
  }

  public FoldResult score(Trained trained) {
    long start = System.nanoTime();
    Nodes timeline = Nodes.of(features.timeline());
    List<double[]> scores =
        fold.tests().stream().map(test -> trained.predictor().score(timeline, test)).toList();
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

  /** As many of the threads as there is memory for, if each runs one of the jobs. */
  public static int affordable(int threads, Stream<FoldJob> jobs) {
    return Parallel.affordable(threads, jobs.mapToLong(FoldJob::bytes).max().orElse(0));
  }

  /** Roughly the memory that the job holds while it runs. */
  private long bytes() {
    long width = (long) features.timeline().width() * (method.transforms().reach() + 1);
    return Float.BYTES * width * fold.train().length
        + 8L * Double.BYTES * width * Math.min(width, fold.train().length);
  }
}
