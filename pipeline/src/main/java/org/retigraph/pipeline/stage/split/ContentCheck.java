package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.stage.split.replay.FeatureWindow;
import org.retigraph.pipeline.stage.split.replay.ImageCopies;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.stage.split.replay.Sketches;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;

/**
 * Settles the frames by looking at what the stimulus shows before it is split: for replays, and for
 * ready-made features that saw more frames than is known. Each stimulus is searched once. For one
 * thread.
 */
public final class ContentCheck {
  /** Raise this whenever the same thumbnails would be found to have other replays. */
  private static final int VERSION = 1;

  record Found(
      Showings.Kept replays,
      Showings.Kept replaysAndStills,
      List<Replays.Variety> varieties,
      int window) {
    Content content() {
      return new Content(replays.showings(), replaysAndStills.showings(), varieties);
    }
  }

  private final Cache cache;
  private final RunLog log;
  private final Map<String, Found> found = new HashMap<>();

  public ContentCheck(Resources resources) {
    cache = resources.cache();
    log = resources.log();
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
      settled = planned.on(ofMovies(planned, shown, recording, repeats));
      noteReplays(planned, settled);
    }
    FrameSet frames = settled.frameSet();
    if (planned.protocol().strictest() == HeldOutBy.TRIALS
        && Arrays.stream(frames.frames())
            .anyMatch(t -> frames.holdout(t).by() != HeldOutBy.TRIALS)) {
      log.note(
          "A stimulus that has no trials to hold out was held out as under --protocol"
              + " blocked. Trials are not held out in decode or compare, nor with protocol.groups,"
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
    int[] frames = images.frames();
    Showings showings =
        shown.stream()
            .map(
                one -> ImageCopies.among(new Sketches(one.byStimulus(), frames), images.showings()))
            .max(Comparator.comparingInt(own -> own.replayedAmong(frames)))
            .orElseThrow();
    int copies = showings.replayedAmong(frames) - images.showings().replayedAmong(frames);
    if (copies > 0 && apart) {
      log.note(
          copies
              + " of the "
              + frames.length
              + " images are copies or near copies of others. These were held out"
              + " together, and count once in the intervals.");
    }
    CrossValidation byStimulus = grouped.on(new ImageSet(frames, showings));
    return copies == 0 || (apart && byStimulus.separable()) ? byStimulus : byTrials;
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
    if (showings.allNew(inTurn)) {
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
                    + " held out wherever it is shown, and counts once in the intervals."
                : "Some pictures stay on the screen for long, so each was held out whole.")
            + (unscored == 0
                ? ""
                : " "
                    + unscored
                    + " frames are not scored, because their vectors still see a clip that was"
                    + " trained on."));
  }

  /** The timeline with the gap that its features need, and with each stimulus's holdout. */
  private Timeline ofMovies(
      CrossValidation design,
      List<FeatureMatrix> shown,
      Recording recording,
      List<Integer> repeats) {
    Timeline planned = design.frameSet().time().orElseThrow();
    Digest digest =
        new Digest()
            .add("replays", recording.stimuli().stream().map(Stimulus::rate).toList().toString())
            .add(VERSION)
            .add(shown.stream().map(FeatureMatrix::fingerprint).toArray(String[]::new))
            .add(planned.frames())
            .add(planned.fingerprint(), planned.safeGap() + " " + planned.span());
    shown.forEach(one -> digest.add(one.extractedFrames()));
    // What a features file says of its replays is no part of its fingerprint.
    Cache keeping = recording.movies().isEmpty() ? Cache.NONE : cache;
    Found own =
        found.computeIfAbsent(
            digest.hex(),
            key ->
                keeping.computeIfAbsent(
                    new Cache.Key<>("searches for replays", Found.class, key),
                    log,
                    () -> search(planned, shown, recording)));
    if (own.window() > planned.safeGap()) {
      log.note(
          "The features resemble each other for about "
              + own.window()
              + " frames, as if each had seen that many,"
              + " so a safe gap is that long.");
    }
    return new HoldoutChoice(
            design,
            planned.withSafeGap(Math.max(planned.safeGap(), own.window())),
            own.content(),
            repeats)
        .settled();
  }

  /** Scores that are compared must share their folds, so the stimulus with most replays decides. */
  private static Found search(Timeline planned, List<FeatureMatrix> shown, Recording recording) {
    int[] all = Rows.all(planned.length());
    Content most =
        shown.stream()
            .map(one -> Content.of(one, planned, recording))
            .max(Comparator.comparingInt(own -> own.replaysAndStills().replayedAmong(all)))
            .orElseThrow();
    return new Found(
        most.replays().kept(),
        most.replaysAndStills().kept(),
        most.varieties(),
        shown.stream()
            .filter(one -> !one.recipe().known())
            .mapToInt(
                one -> FeatureWindow.of(new Sketches(one.byStimulus(), one.extractedFrames())))
            .max()
            .orElse(1));
  }
}
