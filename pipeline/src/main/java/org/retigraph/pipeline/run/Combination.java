package org.retigraph.pipeline.run;

import java.util.List;
import org.retigraph.pipeline.stage.balance.Labeller;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.TrainingChain;

/** One model on one feature set for one target: a row of the results to be. */
public record Combination(
    SplitTarget problem, FeatureMatrix features, TrainingChain method, Labeller labeller) {

  public List<FoldJob> jobs(CrossValidation folds) {
    return problem.folds().stream()
        .map(
            fold ->
                new FoldJob(
                    features,
                    method,
                    labeller,
                    problem.responses().get(fold.number()),
                    fold,
                    folds))
        .toList();
  }

  /** The job that trains on every frame and scores none. */
  public FoldJob finalJob(CrossValidation folds) {
    return new FoldJob(
        features,
        method,
        labeller,
        problem.whole(),
        new Fold(-1, folds.timeline().frames(), List.of()),
        folds);
  }

  /** Names it in a sentence. */
  public String title() {
    return method.name() + " on " + features.name() + " for '" + problem.target() + "'";
  }
}
