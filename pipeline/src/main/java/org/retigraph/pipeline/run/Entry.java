package org.retigraph.pipeline.run;

import java.util.List;
import org.retigraph.pipeline.stage.balance.Teacher;
import org.retigraph.pipeline.stage.extract.Features;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.Folds;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.Method;

/** One model on one feature set for one target: a row of the results to be. */
public record Entry(Problem problem, Features features, Method method, Teacher teacher) {

  public List<FoldJob> jobs(Folds folds) {
    return problem.folds().stream()
        .map(
            fold ->
                new FoldJob(
                    features, method, teacher, problem.responses().get(fold.number()), fold, folds))
        .toList();
  }

  /** The job that trains on every frame and scores none. */
  public FoldJob finalJob(Folds folds) {
    return new FoldJob(
        features,
        method,
        teacher,
        problem.whole(),
        new Fold(-1, folds.timeline().frames(), List.of()),
        folds);
  }

  /** Names it in a sentence. */
  public String title() {
    return method.name() + " on " + features.name() + " for '" + problem.target() + "'";
  }
}
