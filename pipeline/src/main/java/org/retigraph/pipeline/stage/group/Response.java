package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Labels;

/**
 * What is to be predicted in each frame: a view of the population's spikes. It is one {@link
 * Label}, or the {@link SpikeRates} or {@link SpikeTrains} of many cells. Later stages see each as
 * a list of {@link Output}s.
 */
public sealed interface Response permits Label, SpikeRates {

  /** The trials that it is a view of. */
  SpikeRaster spikes();

  /** The positions of the cells that make it. */
  int[] cells();

  /** The same response in the same counts, with other trials in use. */
  Response in(SpikeRaster other);

  /** The number of values that are predicted in each frame. */
  int outputs();

  /** One of those, from 0. It may be counted anew on each call. */
  Output output(int number);

  /** The outputs' names, if each gets a result of its own beside that of all together. */
  List<String> outputNames();

  /** Whether some output was observed in a frame. */
  boolean observed(int frame);

  /** What a protocol may stratify some frames by. One that was not observed counts as silent. */
  Labels strata(int[] frames);

  /**
   * What a model of it tells, to follow "predicting".
   *
   * @param chosenAs the target's name, if that is to be given beside its cells
   */
  String question(Optional<String> chosenAs);

  /** The same for several responses like it, such as those of "5 cells". */
  default String questionOfEach(String members) {
    return question(Optional.empty());
  }

  /** Those of some frames that were observed: the same array, if all were. */
  default int[] observed(int[] frames) {
    int[] kept = Arrays.stream(frames).filter(this::observed).toArray();
    return kept.length == frames.length ? frames : kept;
  }

  /** Whether there is anything to predict in some frames. */
  default boolean varies(int[] frames) {
    return strata(observed(frames)).vary();
  }

  /**
   * Says why there is nothing to predict in some frames, and what to do, after the target's name.
   */
  default String whyConstant(int[] frames) {
    Labels strata = strata(observed(frames));
    return (strata.mean() == 0
            ? "never fires"
            : strata.mean() == 1 ? "always fires" : "fires equally often")
        + " in the "
        + strata.count()
        + " frames in use, so there is nothing to predict. Choose other cells, as in --target"
        + " cells:3,7"
        + (strata.mean() == 1 ? ", or predict each cell's firing rate with --target rates." : ".");
  }

  /** What a reader must know about a target with this response in some frames. */
  default Optional<String> caveat(String target, int[] frames) {
    return Optional.empty();
  }

  /** The weight of each of the recording's cells, if they are counted with weights. */
  default Optional<double[]> cellWeights() {
    return Optional.empty();
  }

  /** The ids of its cells. */
  default List<String> ids() {
    return Arrays.stream(cells()).mapToObj(cell -> spikes().ids().get(cell)).toList();
  }

  /** Those ids with spaces between, or "all". */
  default String describeCells() {
    return cells().length == spikes().cells() ? "all" : String.join(" ", ids());
  }
}
