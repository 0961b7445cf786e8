package org.retigraph.pipeline.stage.split;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.stage.split.replay.FeatureWindow;
import org.retigraph.pipeline.stage.split.replay.ImageCopies;
import org.retigraph.pipeline.stage.split.replay.ReplaySearch;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.stage.split.replay.Sketches;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;

/**
 * Looks at what the stimulus shows before it is split: for replays, and for ready-made features
 * that saw more frames than is known. Each stimulus is searched once. For one thread.
 */
public final class ContentCheck {
  /** A picture that is held this long evokes a response of its own. */
  private static final double SHORTEST_SECONDS = 0.1;

  /** Taken for the frame rate if that is not known. */
  private static final double ASSUMED_HERTZ = 30;

  private record Found(Content content, int window) {}

  private final RunLog log;
  private final Map<String, Found> found = new HashMap<>();

  ContentCheck(RunLog log) {
    this.log = log;
  }

  /**
   * The images, with their copies known. A note counts those, if they are to be kept {@code
   * together}.
   */
  ImageSet of(ImageSet images, List<FeatureMatrix> shown, boolean together) {
    Showings showings =
        shown.stream()
            .map(
                one ->
                    ImageCopies.among(
                        new Sketches(one.byStimulus(), images.frames()), images.showings()))
            .max(Comparator.comparingInt(own -> own.replayedAmong(images.frames())))
            .orElseThrow();
    int copies =
        showings.replayedAmong(images.frames()) - images.showings().replayedAmong(images.frames());
    if (copies > 0 && together) {
      log.note(
          copies
              + " of the "
              + images.frames().length
              + " images are copies or near copies of others. These were held out"
              + " together, and count once in the intervals.");
    }
    return new ImageSet(images.frames(), showings);
  }

  /**
   * The timeline with the gap that its features need, and with each stimulus's holdout.
   *
   * @param shown what stands for each of the compared stimuli
   * @param repeats by stimulus, those that the folds may divide among them
   */
  Timeline of(
      CrossValidation design,
      List<FeatureMatrix> shown,
      Recording recording,
      List<Integer> repeats) {
    Timeline planned = design.frameSet().time().orElseThrow();
    String search =
        new Digest()
            .add(shown.stream().map(FeatureMatrix::fingerprint).toArray(String[]::new))
            .add(planned.frames())
            .add(planned.fingerprint(), planned.safeGap() + " " + planned.span())
            .hex();
    Found own = found.computeIfAbsent(search, key -> search(planned, shown, recording));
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
    return new Found(
        shown.stream()
            .map(one -> content(one, planned, recording))
            .max(Comparator.comparingInt(own -> own.replaysAndStills().replayedAmong(all)))
            .orElseThrow(),
        shown.stream()
            .filter(one -> !one.recipe().known())
            .mapToInt(
                one -> FeatureWindow.of(new Sketches(one.byStimulus(), one.extractedFrames())))
            .max()
            .orElse(1));
  }

  /** What one movie's thumbnails show again, for its features file. */
  public static Replays stored(FeatureMatrix thumbnails, Timeline timeline, Recording recording) {
    return content(thumbnails, timeline, recording).stored();
  }

  /**
   * A saved model's one test stimulus with its replays, which count once in the intervals.
   *
   * @param known what was held out, if the model knows some of the stimulus or of the spikes
   */
  public static Timeline ofTest(
      CrossValidation design, FeatureMatrix shown, Recording recording, Optional<HeldOutBy> known) {
    Timeline planned = design.frameSet().time().orElseThrow();
    Content content = content(shown, planned, recording);
    HeldOutBy by =
        known.orElseGet(
            () -> new HoldoutChoice(design, planned, content, List.of(1)).ofNewStimulus());
    return planned
        .with(List.of(planned.segments().get(0).with(Holdout.inBlocks(by))))
        .with(known.isPresent() ? Showings.ALL_NEW : content.replays(), content.replaysAndStills());
  }

  private static Content content(FeatureMatrix shown, Timeline timeline, Recording recording) {
    Optional<FrameRate> slowest =
        recording.stimuli().stream()
            .flatMap(stimulus -> stimulus.rate().stream())
            .min(Comparator.comparingDouble(FrameRate::hertz));
    return Content.of(
        shown,
        timeline,
        !recording.movies().isEmpty(),
        scales(slowest, timeline.span(), timeline.safeGap()));
  }

  /**
   * Those for vectors that see {@code span} frames. One that sees a single frame can learn any by
   * heart.
   */
  public static ReplaySearch.Scales scales(Optional<FrameRate> rate, int span, int gap) {
    double hertz = rate.map(FrameRate::hertz).orElse(ASSUMED_HERTZ);
    return new ReplaySearch.Scales(
        Math.max(1, (int) Math.min(span, Math.ceil(SHORTEST_SECONDS * hertz - 0.01))), gap);
  }
}
