package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.stage.split.replay.ReplaySearch;
import org.retigraph.pipeline.stage.split.replay.Showings;

/**
 * What a recording's stimuli show again.
 *
 * @param replays the stretches that are shown again
 * @param replaysAndStills those, and the stills that are shown again in any order
 * @param varieties for each stimulus, how much it shows besides
 */
public record Content(
    Showings replays, Showings replaysAndStills, List<Replays.Variety> varieties) {
  /** Searches thumbnails, or ready-made features where their file does not tell enough. */
  public static Content of(FeatureMatrix shown, Timeline timeline, Recording recording) {
    List<Timeline.Segment> segments = timeline.segments();
    Showings replays = Showings.ALL_NEW;
    Showings stills = Showings.ALL_NEW;
    List<Optional<Replays.Variety>> stored = new ArrayList<>();
    for (int k : Rows.all(segments.size())) {
      Replays own = shown.replays(k);
      int first = segments.get(k).first();
      stills = stills.and(Showings.restored(own, first, timeline.length()));
      replays =
          replays.and(Showings.restored(own.withoutStills().orElse(own), first, timeline.length()));
      stored.add(own.variety());
    }
    if (segments.size() == 1 && stored.get(0).isPresent()) {
      return new Content(replays, stills, List.of(stored.get(0).get()));
    }
    Optional<FrameRate> slowest =
        recording.stimuli().stream()
            .flatMap(stimulus -> stimulus.rate().stream())
            .min(Comparator.comparingDouble(FrameRate::hertz));
    ReplaySearch search =
        new ReplaySearch(
            shown.byStimulus(),
            shown.extractedFrames(),
            recording.movies().isEmpty()
                ? Optional.empty()
                : Optional.of(gridOf(shown.parts().get(0))),
            ReplaySearch.Scales.of(slowest, timeline.span(), timeline.safeGap()));
    return new Content(
        replays.and(search.replays()),
        stills.and(search.replaysAndStills()),
        IntStream.range(0, segments.size())
            .mapToObj(
                k -> stored.get(k).orElseGet(() -> variety(search, segments.get(k), timeline)))
            .toList());
  }

  /** The rows and columns in which thumbnails lie. */
  private static FrameSize gridOf(FeatureInfo thumbnails) {
    List<Feature.Region> regions =
        thumbnails.layout().features().stream()
            .map(own -> Objects.requireNonNull(own.region()))
            .toList();
    return new FrameSize(
        (int) regions.stream().mapToDouble(Feature.Region::column).distinct().count(),
        (int) regions.stream().mapToDouble(Feature.Region::row).distinct().count());
  }

  /** A picture recurs if a training stimulus shows it elsewhere; with none, if the test does. */
  private static Replays.Variety variety(
      ReplaySearch search, Timeline.Segment segment, Timeline timeline) {
    int[] own = timeline.framesOf(segment);
    return search.variety(own, timeline.frames().length > 0 ? timeline.frames() : own);
  }

  /** That of one stimulus, as a features file keeps it. */
  public Replays stored() {
    Replays withoutStills = replays.stored(Optional.empty(), Optional.empty());
    return replaysAndStills.stored(Optional.of(withoutStills), Optional.of(varieties.get(0)));
  }

  /**
   * A saved model's one test stimulus with its replays, which count once in the intervals.
   *
   * @param known what was held out, if the model knows some of the stimulus or of the spikes
   */
  public Timeline ofTest(Timeline planned, Optional<HeldOutBy> known) {
    int[] frames = planned.testFrames();
    int stills = replaysAndStills.replayedAmong(frames) - replays.replayedAmong(frames);
    boolean familiar = !varieties.get(0).mostlyNew() || stills > HeldOutBy.FEW * frames.length;
    HeldOutBy by = known.orElse(familiar ? HeldOutBy.ORDER : HeldOutBy.STIMULUS);
    return planned
        .with(List.of(planned.segments().get(0).with(Holdout.inBlocks(by))))
        .with(known.isPresent() ? Showings.ALL_NEW : replays, replaysAndStills);
  }
}
