package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.stage.balance.Labeller;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.SplitTarget;

/** One model on one feature set for one target: a row of the results to be. */
public record Combination(
    SplitTarget target,
    FeatureMatrix features,
    TrainingChain chain,
    Labeller labeller,
    CrossValidation crossValidation) {

  /** One job for each fold, in order. */
  public List<FoldJob> jobs() {
    return IntStream.range(0, target.folds().size())
        .mapToObj(k -> new FoldJob(this, k, target.folds().get(k), target.responses().get(k)))
        .toList();
  }

  /** The job that trains on every frame and scores none. */
  public FoldJob finalJob() {
    Fold all = new Fold(target.whole().observed(crossValidation.frames()), List.of());
    return new FoldJob(this, -1, all, target.whole());
  }

  /** Whether it gets a model of all frames: not the pattern's components, nor a constant target. */
  public boolean hasFinalModel() {
    return target.kind() != Target.Kind.COMPONENT
        && target.whole().labels(target.whole().observed(crossValidation.frames())).vary();
  }

  /** Names it in a sentence. */
  public String title() {
    return chain.name() + " on " + features.name() + " for '" + target.name() + "'";
  }
}
