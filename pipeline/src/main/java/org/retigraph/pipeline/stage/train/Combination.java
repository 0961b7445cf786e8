package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.SplitTarget;

/** One model on one feature set for one target: a row of the results to be. */
public record Combination(
    SplitTarget target, FeatureMatrix features, ModelChain chain, CrossValidation crossValidation) {

  /** One job for each fold, in order. */
  public List<Job> jobs() {
    return IntStream.range(0, target.folds().size()).mapToObj(this::job).toList();
  }

  /** A rate model fits all cells at once, so one cell's gaps do not make another job of it. */
  private Job job(int number) {
    Response trained = chain.fittedTo(target.responses().get(number));
    Response scored = chain.fittedTo(target.scored().get(number));
    Fold fold = target.planned().get(number).observedIn(trained, scored);
    return new Job(features, chain, crossValidation, trained, scored, number, fold);
  }

  /**
   * The job that trains on every frame. If there is a test stimulus, it is the one that predicts
   * that.
   */
  public Job finalJob() {
    Job last = job(target.folds().size() - 1);
    if (last.trainsOnAll()) {
      return last;
    }
    Response whole = chain.fittedTo(target.whole());
    return new Job(
        features,
        chain,
        crossValidation,
        whole,
        whole,
        -1,
        new Fold(whole.observed(crossValidation.frames()), List.of()));
  }

  /** Whether it gets a model of all frames: not the pattern's components, nor a constant target. */
  public boolean hasFinalModel() {
    return target.kind() != Target.Kind.COMPONENT
        && target.whole().varies(crossValidation.frames());
  }

  /** Names it in a sentence. */
  public String title() {
    return chain.name() + " on " + features.name() + " for '" + target.name() + "'";
  }
}
