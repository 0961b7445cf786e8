package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.ImageClasses;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRates;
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
   */
  public static void check(List<Target> targets, CrossValidation design) {
    List<Target> reported =
        targets.stream().filter(target -> target.kind() != Target.Kind.COMPONENT).toList();
    List<Response> responses =
        reported.stream().map(target -> target.responseGiven().apply(design.frames())).toList();
    if (responses.stream().map(Object::getClass).distinct().count() != 1
        || (responses.get(0) instanceof SpikeRates && targets.size() > 1)) {
      throw new InputException(
          "The targets must be all counts, all yes-or-no, or one set of rates. Correct the plug-in"
              + " behind --target.");
    }
    if (reported.size() == 1) {
      requireVariation(reported.get(0), responses.get(0), design.frames());
    }
    if (design.settings().groups().isPresent() && !separable(design)) {
      throw new InputException(
          "With the groups in "
              + design.settings().groups().get()
              + ", some fold would have fewer than "
              + CrossValidation.LEAST_TRAIN
              + " images to train on. Give more groups, or leave out protocol.groups.");
    }
    CrossValidation part = design.heldOutInTurn();
    if (part.frames().length > 0) {
      design
          .protocol()
          .check(
              part,
              Optional.of(labels(responses.get(0), part)).filter(unused -> targets.size() == 1));
    }
  }

  private static void requireVariation(Target target, Response response, int[] frames) {
    Labels labels = response.labels(response.observed(frames));
    if (labels.vary()) {
      return;
    }
    String how = labels.mean() == 1 ? "always fires" : "fires equally often";
    throw new InputException(
        "The target '"
            + target.name()
            + "' "
            + (response instanceof ImageClasses
                ? "has only one class"
                : labels.mean() == 0 ? "never fires" : how)
            + " in the "
            + labels.count()
            + " frames in use, so there is nothing to predict. "
            + (response instanceof ImageClasses
                ? "Use images of both classes."
                : "Choose other cells, as in --target cells:3,7"
                    + (labels.mean() == 1
                        ? ", or predict each cell's firing rate with --target rates."
                        : ".")));
  }

  /**
   * Settles which frames take part, now that their features are known. Whatever is shown again is
   * held out in every showing, and an image that some extractor could not describe is dropped.
   *
   * @param compared all features whose scores are to be compared, which must share their frames
   * @param shown the thumbnails of their movies, or the features themselves if they are ready-made
   */
  public CrossValidation settleFrames(
      List<FeatureMatrix> compared,
      List<FeatureMatrix> shown,
      CrossValidation planned,
      Recording recording) {
    CrossValidation settled;
    if (planned.frameSet() instanceof Timeline timeline) {
      settled =
          planned.protocol().holdsOut()
              ? withReplays(
                  planned,
                  apartFromTests(
                      content.of(timeline, shown, recording, planned.settings()), planned))
              : planned;
    } else {
      IntPredicate blank = image -> compared.stream().anyMatch(features -> features.blank(image));
      int[] kept = recording.stills().orElseThrow().kept(planned.frames(), blank, log);
      ImageSet grouped = new ImageSet(kept, planned.frameSet().showings());
      boolean searched = planned.protocol().holdsOut() && planned.settings().byContent();
      settled = planned.on(searched ? content.of(grouped, shown) : grouped);
      if (!separable(settled)) {
        settled = planned.on(new ImageSet(kept)).asInseparable();
      }
    }
    settled.caveat().ifPresent(log::note);
    return settled;
  }

  private Timeline apartFromTests(Timeline all, CrossValidation planned) {
    if (all.testFrames().length == 0) {
      return all;
    }
    Timeline kept = all.apartFromTests(planned.on(all).gap());
    int lost = all.frames().length - kept.frames().length;
    if (kept.frames().length < CrossValidation.LEAST_TRAIN) {
      throw new InputException(
          "The test stimulus shows all that the training stimuli do, so nothing is left to train"
              + " on. Test on another stimulus.");
    }
    if (lost > 0) {
      log.note(
          lost
              + " training frames were left out, because the test stimulus shows them too, or"
              + " frames near them.");
    }
    return kept;
  }

  /** Says what was found. If nothing can be held out, the folds are plain blocks of time. */
  private CrossValidation withReplays(CrossValidation planned, Timeline timeline) {
    CrossValidation design = planned.on(timeline);
    int[] inTurn = design.heldOutInTurn().frames();
    if (Arrays.stream(inTurn).allMatch(frame -> timeline.showings().source(frame) == frame)) {
      return design;
    }
    int frames = inTurn.length;
    int replayed = timeline.showings().replayedAmong(inTurn);
    if (!separable(design)) {
      log.note(
          "The stimulus repeats itself, or stands still, so much that too little differs to hold"
              + " any out. Every scored frame was therefore trained on too, and the scores say"
              + " nothing about other stimuli.");
      return planned.on(timeline.with(Showings.ALL_NEW, timeline.safeGap())).asInseparable();
    }
    int unscored = frames - blocks(design).stream().mapToInt(split -> split.test().length).sum();
    log.note(
        (replayed == 0
                ? "Some pictures stay on the screen for long, so each was held out whole."
                : replayed
                    + " of the "
                    + frames
                    + " frames show again what was shown before. Each stretch of stimulus was"
                    + " held out in all its showings, which count once in the intervals.")
            + (unscored == 0
                ? ""
                : " "
                    + unscored
                    + " frames are not scored, because their vectors still see a clip that was"
                    + " trained on."));
    return design;
  }

  private static boolean separable(CrossValidation design) {
    List<Split> blocks =
        design.frameSet().showings() == Showings.ALL_NEW ? List.of() : blocks(design);
    return blocks.stream().allMatch(split -> split.train().length >= CrossValidation.LEAST_TRAIN);
  }

  private static List<Split> blocks(CrossValidation design) {
    int[] frames = design.heldOutInTurn().frames();
    return design
        .splitter()
        .split(
            Rows.asDoubles(frames),
            new Labels(new double[frames.length]),
            design.settings().folds());
  }

  /** Each target's folds, with the cells that each fold's training frames choose. */
  public List<SplitTarget> split(List<Target> targets, CrossValidation design) {
    // Settling the frames may have left too few of a class.
    check(targets, design);
    List<SplitTarget> split = new ArrayList<>();
    List<Fold> previous = List.of();
    for (Target target : targets) {
      Response whole = target.responseGiven().apply(design.frames());
      Labels labels = labels(whole, design);
      design.protocol().caveats(design, labels).forEach(log::note);
      previous = sharedWith(previous, design.folds(labels));
      split.add(withResponses(target, whole, previous, design.protocol()));
    }
    return split;
  }

  /** One set of folds for all targets, which keeps the frames that some were not observed in. */
  public static List<Fold> shared(List<Target> targets, CrossValidation design) {
    check(targets, design);
    return design.folds(labels(targets.get(0).responseGiven().apply(design.frames()), design));
  }

  /** A frame that was not observed counts as silent here. It is taken out of the folds later. */
  private static Labels labels(Response response, CrossValidation design) {
    return response.labelsOf(
        Arrays.stream(Rows.pick(response.values(), design.frames()))
            .map(value -> Double.isNaN(value) ? 0 : value)
            .toArray());
  }

  /** Hundreds of cells usually have the same folds, and then hold only one copy of them. */
  private static List<Fold> sharedWith(List<Fold> previous, List<Fold> folds) {
    boolean same =
        previous.size() == folds.size()
            && IntStream.range(0, folds.size())
                .allMatch(k -> folds.get(k).sameFrames(previous.get(k)));
    return same ? previous : folds;
  }

  private SplitTarget withResponses(
      Target target, Response whole, List<Fold> folds, Protocol protocol) {
    // The thesis's draws are balanced for one choice of cells, so that choice has to stand.
    List<Response> responses =
        folds.stream()
            .map(fold -> protocol.holdsOut() ? target.responseGiven().apply(fold.train()) : whole)
            .toList();
    List<Fold> observed =
        IntStream.range(0, folds.size())
            .mapToObj(k -> folds.get(k).observedIn(responses.get(k)))
            .toList();
    SplitTarget split = new SplitTarget(target.name(), target.kind(), observed, responses, whole);
    if (split.agreeingFolds() < folds.size()) {
      log.note(
          "Each fold chose its cells from its own training frames, and they did not all agree. Such"
              + " a score is the mean over the choices, which draws.csv names; the saved model is"
              + " for the choice of all frames.");
    }
    return split;
  }
}
