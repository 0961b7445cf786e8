package org.retigraph.pipeline.stage.split;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.Target;

/**
 * The responses of folds that hold out whole repeats. Such a fold groups the spikes of its training
 * repeats alone, so that the others have no say in which cells make a target. For one thread.
 */
public final class RepeatFolds {
  private final Supplier<SpikeRaster> spikes;
  private final Function<SpikeRaster, List<Target>> grouping;

  /** By fold. */
  private final Map<Integer, List<Target>> trained = new HashMap<>();

  private final Map<Integer, SpikeRaster> scored = new HashMap<>();

  /**
   * Takes all the spikes, which are asked for only if repeats are held out, and how to group any.
   */
  public RepeatFolds(Supplier<SpikeRaster> spikes, Function<SpikeRaster, List<Target>> grouping) {
    this.spikes = spikes;
    this.grouping = grouping;
  }

  /** A target as a fold's training repeats show it. */
  Target trained(CrossValidation design, int fold, String name) {
    return trained
        .computeIfAbsent(
            fold,
            unused -> grouping.apply(spikes.get().using(trial -> !heldOut(design, fold, trial))))
        .stream()
        .filter(target -> target.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "Without the repeats of fold "
                        + fold
                        + ", there is no target '"
                        + name
                        + "'. Choose another --target."));
  }

  /** The same cells' response in the repeats that the fold scores. */
  Response scored(CrossValidation design, int fold, Response response) {
    return response.in(
        scored.computeIfAbsent(
            fold,
            unused ->
                spikes
                    .get()
                    .using(trial -> heldOut(design, fold, trial) || !split(design, trial))));
  }

  private static boolean heldOut(CrossValidation design, int fold, SpikeRaster.Trial trial) {
    return split(design, trial) && trial.repeat() % design.settings().folds() == fold;
  }

  private static boolean split(CrossValidation design, SpikeRaster.Trial trial) {
    return design.frameSet().holdout(trial.firstFrame()).byRepeats();
  }
}
