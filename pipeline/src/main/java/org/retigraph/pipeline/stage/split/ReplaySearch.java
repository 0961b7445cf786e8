package org.retigraph.pipeline.stage.split;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.util.RunLog;

/** Looks for replayed clips in each stimulus, once for each set of features. For one thread. */
final class ReplaySearch {
  private record Searched(String features, int firstFrame, int frames) {}

  private final RunLog log;
  private final Map<Searched, Replay> found = new HashMap<>();

  ReplaySearch(RunLog log) {
    this.log = log;
  }

  /** The timeline on which each block is held out in every showing. Notes say what was found. */
  Timeline allowFor(List<FeatureMatrix> compared, Timeline planned, CrossValidation design) {
    Timeline timeline = planned;
    for (Timeline.Segment segment : planned.segments()) {
      int[] frames = Rows.pick(planned.frames(), segment.positions(planned.frames()));
      Replay replay = Replay.inAny(compared.stream().map(own -> search(own, frames)).toList());
      if (replay.uneven()) {
        log.note(
            "Parts of the stimulus recur at uneven intervals, so scored frames were also trained on"
                + " and the scores may be too high. Give one showing as the movie, with"
                + " spikes.triggers.");
      }
      if (replay.period().isPresent() && canHoldOut(replay.period().getAsInt(), design)) {
        timeline = timeline.replaying(segment, replay.period().getAsInt());
      }
    }
    return timeline;
  }

  private Replay search(FeatureMatrix features, int[] frames) {
    return found.computeIfAbsent(
        new Searched(features.fingerprint(), frames[0], frames.length),
        key -> Replay.in(features.byFrame().select(frames)));
  }

  private boolean canHoldOut(int clip, CrossValidation design) {
    int folds = design.settings().folds();
    boolean longEnough =
        clip - (clip + folds - 1) / folds - 2 * design.gap() >= CrossValidation.LEAST_TRAIN;
    log.note(
        "The stimulus repeats itself every "
            + clip
            + " frames"
            + (longEnough
                ? ", so each block was held out in every showing. To get a ceiling, give one"
                    + " showing as the movie, and the spikes as repeats or with spikes.triggers."
                : ", too few to hold any out with a gap of "
                    + design.gap()
                    + ". Every scored frame was also trained on, so the scores say nothing about"
                    + " other stimuli."));
    return longEnough;
  }
}
