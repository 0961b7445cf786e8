package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.util.RunLog;

/** The stage that splits: it settles which frames take part, and makes each target's folds. */
public final class Splitting {
  private final RunLog log;
  private final ContentCheck content;

  public Splitting(RunLog log) {
    this.log = log;
    content = new ContentCheck(log);
  }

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
    if (design.settings().groups().isPresent() && !separable(design)) {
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

  /**
   * Settles which frames take part and how each stimulus is held out, now that the features are
   * known. An image that some extractor could not describe is dropped.
   *
   * @param compared all features whose scores are to be compared, which must share their frames
   * @param shown the thumbnails of their movies, or the features themselves if they are ready-made
   * @param repeats by stimulus, those that the folds may divide among them
   */
  public CrossValidation settleFrames(
      List<FeatureMatrix> compared,
      List<FeatureMatrix> shown,
      CrossValidation planned,
      Recording recording,
      List<Integer> repeats) {
    CrossValidation settled = planned;
    if (planned.frameSet().time().isEmpty()) {
      IntPredicate blank = image -> compared.stream().anyMatch(features -> features.blank(image));
      int[] kept = recording.stills().orElseThrow().kept(planned.frames(), blank, log);
      settled =
          ofImages(
              planned.on(new ImageSet(kept, planned.frameSet().showings())), shown, repeats.get(0));
    } else if (planned.protocol().holdsOut()) {
      settled = planned.on(content.of(planned, shown, recording, repeats));
      noteReplays(planned, settled);
    }
    FrameSet frames = settled.frameSet();
    if (planned.protocol().strictest() == HeldOutBy.TRIALS
        && Arrays.stream(frames.frames())
            .anyMatch(t -> frames.holdout(t).by() != HeldOutBy.TRIALS)) {
      log.note(
          "A stimulus that has no repeats or showings to hold out was held out as under --protocol"
              + " blocked. Repeats are not held out in decode or compare, nor with protocol.groups,"
              + " protocol.repeat or protocol.train.");
    }
    settled.caveat().ifPresent(log::note);
    return settled;
  }

  /** Images are held out with their copies, unless too few differ or trials are asked for. */
  private CrossValidation ofImages(
      CrossValidation grouped, List<FeatureMatrix> shown, int repeats) {
    if (!grouped.protocol().holdsOut()) {
      return grouped;
    }
    ImageSet images = (ImageSet) grouped.frameSet();
    CrossValidation byTrials =
        grouped.on(new ImageSet(images.frames(), images.showings(), Holdout.ofTrials(repeats)));
    boolean wanted = grouped.protocol().strictest() == HeldOutBy.TRIALS;
    if (wanted && repeats > 1) {
      return byTrials;
    }
    boolean apart = grouped.settings().byContent() && !wanted;
    CrossValidation byStimulus = grouped.on(content.of(images, shown, apart));
    int copies =
        byStimulus.frameSet().showings().replayedAmong(images.frames())
            - images.showings().replayedAmong(images.frames());
    return copies == 0 || (apart && separable(byStimulus)) ? byStimulus : byTrials;
  }

  private void noteReplays(CrossValidation planned, CrossValidation settled) {
    int lost = planned.frames().length - settled.frames().length;
    if (lost > 0) {
      log.note(
          lost
              + " training frames were left out, because the test stimulus shows them too, or"
              + " frames near them.");
    }
    int[] inTurn = settled.heldOutInTurn().frames();
    Showings showings = settled.frameSet().showings();
    if (Arrays.stream(inTurn).allMatch(frame -> showings.source(frame) == frame)) {
      return;
    }
    BitSet trainedOnly = settled.frameSet().time().orElseThrow().trainedOnly();
    int steps = (int) Arrays.stream(inTurn).filter(trainedOnly::get).count();
    if (steps > 0) {
      log.note(
          steps
              + " frames of full-field steps show no new picture, so they are trained on but not"
              + " scored. To score them, make them a stimulus of their own.");
    }
    int replayed = showings.replayedAmong(inTurn);
    int unscored =
        inTurn.length
            - steps
            - settled.blocks(inTurn).stream().mapToInt(split -> split.test().length).sum();
    log.note(
        (replayed > 0
                ? replayed
                    + " of the "
                    + inTurn.length
                    + " frames show again what was shown before. Each stretch of stimulus was"
                    + " held out in all its showings, which count once in the intervals."
                : "Some pictures stay on the screen for long, so each was held out whole.")
            + (unscored == 0
                ? ""
                : " "
                    + unscored
                    + " frames are not scored, because their vectors still see a clip that was"
                    + " trained on."));
  }

  private static boolean separable(CrossValidation design) {
    return design.frameSet().together() == Showings.ALL_NEW
        || design.blocks(design.heldOutInTurn().frames()).stream()
            .allMatch(split -> split.train().length >= CrossValidation.LEAST_TRAIN);
  }

  /** Each target's folds, with the cells that each fold's training frames choose. */
  public List<SplitTarget> split(
      List<Target> targets, CrossValidation design, RepeatFolds repeats) {
    // Settling the frames may have left too few of a class.
    check(targets, design, false);
    List<SplitTarget> split = new ArrayList<>();
    List<Fold> previous = List.of();
    for (Target target : targets) {
      Response whole = target.responseGiven().apply(design.frames());
      // A frame that was not observed is taken out of the folds afterwards.
      Labels labels = whole.strata(design.frames());
      design.protocol().caveats(design, labels).forEach(log::note);
      previous = sharedWith(previous, design.folds(labels));
      split.add(withResponses(target, whole, previous, design, repeats));
    }
    return split;
  }

  /** One set of folds for all targets, which keeps the frames that some were not observed in. */
  public static List<Fold> shared(List<Target> targets, CrossValidation design) {
    check(targets, design, false);
    return design.folds(
        targets.get(0).responseGiven().apply(design.frames()).strata(design.frames()));
  }

  /** Hundreds of cells usually have the same folds, and then hold only one copy of them. */
  private static List<Fold> sharedWith(List<Fold> previous, List<Fold> folds) {
    return previous.equals(folds) ? previous : folds;
  }

  private SplitTarget withResponses(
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
    SplitTarget split =
        new SplitTarget(target.name(), target.kind(), folds, observed, trained, scored, whole);
    if (split.agreeingFolds() < folds.size()) {
      log.note(
          "Each fold chose its cells from its own training frames, and they did not all agree. Such"
              + " a score is the mean over the choices, which draws.csv names; the saved model is"
              + " for the choice of all frames.");
    }
    return split;
  }
}
