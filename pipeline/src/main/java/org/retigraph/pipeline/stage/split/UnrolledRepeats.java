package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/**
 * Training frames in which repeats are laid end to end. A model that is scored on new repeats must
 * be validated on new repeats too, but it sees only the sum of each frame's counts. So a stimulus
 * that is held out by its repeats appears several times, each with a part of them.
 *
 * @param copies the recording's own stimuli, and then the further copies
 * @param rows the training frames, numbered through all the copies
 */
public record UnrolledRepeats(List<Copy> copies, int[] rows, Splitter splitter) {
  /** Copies are added up to about this many frames, so that a short trial can spare whole ones. */
  private static final int ENOUGH_FRAMES = 4000;

  /**
   * One appearance of a stimulus.
   *
   * @param shift what its rows' numbers exceed the stimulus's frames' by
   * @param trials those whose counts it has
   */
  public record Copy(int stimulus, int shift, int[] rows, Predicate<SpikeRaster.Trial> trials) {}

  /** Takes a fold's training frames, and the spikes with its training repeats in use. */
  public static UnrolledRepeats of(CrossValidation design, int[] train, SpikeRaster spikes) {
    if (!(design.frameSet() instanceof Timeline timeline)) {
      return new UnrolledRepeats(
          List.of(new Copy(0, 0, train, spikes::inUse)), train, design.splitter());
    }
    List<Copy> copies = new ArrayList<>();
    List<Copy> added = new ArrayList<>();
    Timeline longer = timeline;
    for (Timeline.Segment segment : timeline.segments()) {
      int stimulus = copies.size();
      int[] own = Rows.pick(train, segment.positions(train));
      List<Integer> repeats =
          spikes.trials().stream()
              .filter(trial -> trial.firstFrame() == segment.first() && spikes.inUse(trial))
              .map(SpikeRaster.Trial::repeat)
              .toList();
      int count =
          segment.holdout().byRepeats()
              ? Math.min(repeats.size(), Math.max(2, ENOUGH_FRAMES / segment.length()))
              : 1;
      for (int copy : Rows.all(Math.max(1, count))) {
        int shift = copy == 0 ? 0 : longer.length() - segment.first();
        (copy == 0 ? copies : added)
            .add(
                new Copy(
                    stimulus,
                    shift,
                    Arrays.stream(own).map(frame -> frame + shift).toArray(),
                    trial ->
                        trial.firstFrame() == segment.first()
                            && spikes.inUse(trial)
                            && repeats.indexOf(trial.repeat()) % Math.max(1, count) == copy));
        longer = copy == 0 ? longer : longer.showingAgain(segment);
      }
    }
    copies.addAll(added);
    return new UnrolledRepeats(
        copies,
        copies.stream().flatMapToInt(copy -> Arrays.stream(copy.rows())).toArray(),
        design.on(longer).splitter());
  }
}
