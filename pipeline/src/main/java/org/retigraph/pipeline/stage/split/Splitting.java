package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.util.RunLog;

/**
 * The stage that splits: it makes each target's folds of the frames that {@link ContentCheck}
 * settled.
 */
public final class Splitting {
  private Splitting() {}

  /**
   * Refuses targets that could not be split or predicted. It needs no features, so it can come
   * before anything slow.
   *
   * @param repeated whether whole repeats may yet be held out, for which any length will do
   */
  public static void check(List<Target> targets, CrossValidation design, boolean repeated) {
    List<Target> reported =
        targets.stream().filter(target -> target.kind() != Target.Kind.COMPONENT).toList();
    List<Response> responses =
        reported.stream().map(target -> target.responseGiven().apply(design.frames())).toList();
    if (responses.stream().map(Object::getClass).distinct().count() != 1
        || (!responses.get(0).outputNames().isEmpty() && targets.size() > 1)) {
      throw new InputException(
          "The targets must be all counts, all yes-or-no, or one set of rates. Correct the plug-in"
              + " behind --target.");
    }
    if (reported.size() == 1 && !responses.get(0).varies(design.frames())) {
      throw new InputException(
          "The target '"
              + reported.get(0).name()
              + "' "
              + responses.get(0).whyConstant(design.frames()));
    }
    if (design.settings().groups().isPresent() && !design.separable()) {
      throw new InputException(
          "With the groups in "
              + design.settings().groups().get()
              + ", some fold would have fewer than "
              + CrossValidation.LEAST_TRAIN
              + (design.frameSet().time().isPresent() ? " frames" : " images")
              + " to train on. Give more groups, or leave out protocol.groups.");
    }
    CrossValidation part = design.heldOutInTurn();
    if (part.frames().length > 0 && !repeated) {
      design
          .protocol()
          .check(
              part,
              Optional.of(responses.get(0).strata(part.frames()))
                  .filter(unused -> targets.size() == 1));
    }
  }

  /**
   * By stimulus, the repeats that a design's folds may divide among them. A user's groups, one
   * chosen repeat or a number of training frames all ask for folds of frames.
   */
  public static List<Integer> repeats(CrossValidation design, Recording recording) {
    ProtocolSettings settings = design.settings();
    boolean allowed =
        design.protocol().splitsRepeats()
            && settings.groups().isEmpty()
            && settings.repeat().isEmpty()
            && settings.train().isEmpty();
    return recording.stimuli().stream()
        .map(
            own ->
                own.spikes()
                    .filter(counts -> allowed && observedRepeats(counts) > 1)
                    .map(SpikeCounts::repeats)
                    .orElse(1))
        .toList();
  }

  private static long observedRepeats(SpikeCounts counts) {
    return Arrays.stream(counts.counts())
        .filter(
            repeat ->
                Arrays.stream(repeat)
                    .anyMatch(
                        own ->
                            IntStream.range(0, own.length)
                                .anyMatch(t -> own[t] != SpikeCounts.MISSING)))
        .count();
  }

  /** Each target's folds, with the cells that each fold's training frames choose. */
  public static List<SplitTarget> split(
      List<Target> targets, CrossValidation design, RepeatFolds repeats, RunLog log) {
    // Settling the frames may have left too few of a class.
    check(targets, design, false);
    List<SplitTarget> split = new ArrayList<>();
    List<Fold> previous = List.of();
    for (Target target : targets) {
      Response whole = target.responseGiven().apply(design.frames());
      // A frame that was not observed is taken out of the folds afterwards.
      Labels labels = whole.strata(design.frames());
      design.protocol().caveats(design, labels).forEach(log::note);
      List<Fold> folds = design.folds(labels);
      // Hundreds of cells usually have the same folds, and then hold only one copy of them.
      previous = previous.equals(folds) ? previous : folds;
      SplitTarget own = withResponses(target, whole, previous, design, repeats);
      split.add(own);
      if (!own.sameCellsInAllFolds()) {
        log.note(
            "Each fold chose its cells from its own training frames, and they did not all agree."
                + " Such a score is the mean over the choices, which draws.csv names; the saved"
                + " model is for the choice of all frames.");
      }
    }
    return split;
  }

  /** One set of folds for all targets, which keeps the frames that some were not observed in. */
  public static List<Fold> shared(List<Target> targets, CrossValidation design) {
    check(targets, design, false);
    return design.folds(
        targets.get(0).responseGiven().apply(design.frames()).strata(design.frames()));
  }

  private static SplitTarget withResponses(
      Target target,
      Response whole,
      List<Fold> folds,
      CrossValidation design,
      RepeatFolds repeats) {
    List<Response> trained = new ArrayList<>();
    List<Response> scored = new ArrayList<>();
    List<Fold> observed = new ArrayList<>();
    for (int k : Rows.all(folds.size())) {
      Fold fold = folds.get(k);
      boolean byRepeats = design.holdsOutRepeats(fold);
      Target own = byRepeats ? repeats.trained(design, k, target.name()) : target;
      // The thesis's draws are balanced for one choice of cells, so that choice has to stand.
      trained.add(design.protocol().holdsOut() ? own.responseGiven().apply(fold.train()) : whole);
      scored.add(byRepeats ? repeats.scored(design, k, trained.get(k)) : trained.get(k));
      observed.add(fold.observedIn(trained.get(k), scored.get(k)));
    }
    return new SplitTarget(target.name(), target.kind(), folds, observed, trained, scored, whole);
  }
}
