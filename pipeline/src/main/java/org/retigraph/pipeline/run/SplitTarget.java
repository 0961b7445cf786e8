package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.score.HeldOut;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.util.RunLog;

/**
 * One target, split into folds.
 *
 * @param responses for each fold, the response of the cells that its training frames chose
 * @param whole the response of the cells that all frames choose, for the final model
 */
public record SplitTarget(
    String target, List<Fold> folds, List<Response> responses, Response whole) {
  /** Splits each target. A single target that never or always fires is refused. */
  static List<SplitTarget> of(List<Target> targets, CrossValidation folds, RunLog log) {
    int[] frames = folds.timeline().frames();
    return targets.stream()
        .map(
            target -> {
              Response whole = target.responseGiven().apply(frames);
              Labels labels = whole.labels(frames);
              if ((targets.size() == 1 || target.name().equals("count")) && !labels.vary()) {
                String how =
                    labels.mean() == 0
                        ? "never fires"
                        : labels.mean() == 1 ? "always fires" : "fires equally often";
                throw new InputException(
                    "The target '"
                        + target.name()
                        + "' "
                        + how
                        + " in the "
                        + frames.length
                        + " frames in use, so there is nothing to predict. Choose other cells, as"
                        + " in --target cells:3,7.");
              }
              // One rare target must not stop the others.
              List<Fold> split = folds.of(labels, targets.size() == 1);
              if (!folds.canBalance(labels)) {
                log.note(
                    "Targets with too few frames of a class for balanced sets were drawn regardless"
                        + " of class.");
              }
              // The thesis's draws are balanced for one choice of cells, so that choice has to
              // stand.
              List<Response> responses =
                  split.stream()
                      .map(
                          fold ->
                              folds.protocol() == Protocol.THESIS
                                  ? whole
                                  : target.responseGiven().apply(fold.train()))
                      .toList();
              SplitTarget problem = new SplitTarget(target.name(), split, responses, whole);
              if (problem.agreeingFolds() < split.size()) {
                log.note(
                    "Each fold chose its cells from its own training frames, and they did not all"
                        + " agree. Such a score is the mean over the choices, which draws.csv"
                        + " names; the saved model is for the choice of all frames.");
              }
              return problem;
            })
        .toList();
  }

  /** How many folds chose the cells that all frames choose. */
  public long agreeingFolds() {
    return responses.stream()
        .filter(response -> Arrays.equals(response.cells(), whole.cells()))
        .count();
  }

  /** Sets each fold's scores beside its responses. */
  List<HeldOut> heldOut(List<FoldResult> results) {
    List<HeldOut> sets = new ArrayList<>();
    for (Fold fold : folds) {
      for (int k = 0; k < fold.tests().size(); k++) {
        sets.add(
            new HeldOut(
                sets.size(),
                fold.number(),
                fold.tests().get(k),
                responses.get(fold.number()),
                results.get(fold.number()).scores().get(k)));
      }
    }
    return sets;
  }
}
