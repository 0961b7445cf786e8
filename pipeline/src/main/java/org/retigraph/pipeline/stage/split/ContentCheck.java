package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.split.replay.FeatureWindow;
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

  private record Found(Showings showings, int window) {}

  private final RunLog log;
  private final Map<String, Found> found = new HashMap<>();

  ContentCheck(RunLog log) {
    this.log = log;
  }

  /** The images, with their copies known. */
  ImageSet of(ImageSet images, List<FeatureMatrix> shown) {
    Showings showings =
        mostReplays(
            shown.stream()
                .map(
                    one ->
                        ReplaySearch.amongImages(
                            new Sketches(one.byStimulus(), images.frames()), images.showings())),
            images.frames());
    int copies =
        showings.replayedAmong(images.frames()) - images.showings().replayedAmong(images.frames());
    if (copies > 0) {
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
   * The timeline, with its replays and the gap that its features need.
   *
   * @param shown what stands for each of the compared stimuli
   */
  Timeline of(
      Timeline planned, List<FeatureMatrix> shown, Recording recording, ProtocolSettings settings) {
    String search =
        new Digest()
            .add(shown.stream().map(FeatureMatrix::fingerprint).toArray(String[]::new))
            .add(planned.frames())
            .add(
                planned.fingerprint(),
                planned.safeGap() + " " + planned.span() + " " + settings.byContent())
            .hex();
    Found own = found.computeIfAbsent(search, key -> search(planned, shown, recording, settings));
    if (own.window() > planned.safeGap()) {
      log.note(
          "The features resemble each other for about "
              + own.window()
              + " frames, as if each had seen that many,"
              + " so a safe gap is that long.");
    }
    return planned.with(own.showings(), Math.max(planned.safeGap(), own.window()));
  }

  private static Found search(
      Timeline planned, List<FeatureMatrix> shown, Recording recording, ProtocolSettings settings) {

    int window = 1;
    List<Showings> each = new ArrayList<>();
    for (FeatureMatrix one : shown) {
      Sketches sketches = new Sketches(one.byStimulus(), one.extractedFrames());
      if (!one.recipe().known()) {
        window = Math.max(window, FeatureWindow.of(sketches));
      }
      if (settings.byContent()) {
        each.add(Showings.storedWith(one));
        each.add(search(sketches, planned, recording));
      }
    }
    return new Found(mostReplays(each.stream(), planned.frames()), window);
  }

  /** The replays in one recording's thumbnails. */
  public static Showings search(FeatureMatrix thumbnails, Timeline timeline, Recording recording) {
    return search(
        new Sketches(thumbnails.byStimulus(), thumbnails.extractedFrames()), timeline, recording);
  }

  private static Showings search(Sketches sketches, Timeline timeline, Recording recording) {
    double hertz =
        recording.stimuli().stream()
            .flatMap(stimulus -> stimulus.rate().stream())
            .mapToDouble(FrameRate::hertz)
            .min()
            .orElse(ASSUMED_HERTZ);
    return search(
        sketches, hertz, timeline.span(), timeline.safeGap(), recording.movies().isEmpty());
  }

  /** The replays among sketches of frames, for vectors that look back as far as a rate model. */
  public static Showings search(Sketches sketches, Optional<FrameRate> rate) {
    double hertz = rate.map(FrameRate::hertz).orElse(ASSUMED_HERTZ);
    return search(sketches, hertz, Timeline.LEAST_FRAMES, Timeline.LEAST_FRAMES, false);
  }

  private static Showings search(
      Sketches sketches, double hertz, int span, int gap, boolean readyMade) {
    int shortest = (int) Math.min(span, Math.ceil(SHORTEST_SECONDS * hertz - 0.01));
    return ReplaySearch.inTime(
        sketches, new ReplaySearch.Scales(Math.max(1, shortest), span, gap, readyMade));
  }

  /** Scores that are compared must share their folds, so the stimulus with most replays decides. */
  private static Showings mostReplays(Stream<Showings> each, int[] frames) {
    return each.filter(showings -> showings != Showings.ALL_NEW)
        .max(Comparator.comparingInt(showings -> showings.replayedAmong(frames)))
        .orElse(Showings.ALL_NEW);
  }
}
