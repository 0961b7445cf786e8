package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.List;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Target;

/**
 * One target, split into folds.
 *
 * @param planned the folds, which targets with different gaps still share
 * @param folds the same, each without the frames in which its response was not observed
 * @param responses for each fold, the response of the cells that its training frames chose
 * @param scored for each fold, the same cells' response that it is scored on. That differs only
 *     where it holds out repeats.
 * @param whole the response of the cells that all frames choose, for the final model
 */
public record SplitTarget(
    String name,
    Target.Kind kind,
    List<Fold> planned,
    List<Fold> folds,
    List<Response> responses,
    List<Response> scored,
    Response whole) {

  /** Whether every fold chose the cells that all frames choose. */
  public boolean sameCellsInAllFolds() {
    return responses.stream().allMatch(response -> Arrays.equals(response.cells(), whole.cells()));
  }

  public SplitTarget named(String other) {
    return new SplitTarget(other, kind, planned, folds, responses, scored, whole);
  }
}
