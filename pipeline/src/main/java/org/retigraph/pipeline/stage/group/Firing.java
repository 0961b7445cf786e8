package org.retigraph.pipeline.stage.group;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * Whether any of some cells fired: a view of their counts. A frame of a trial counts only if all of
 * those cells were observed in it, since the one that is missing may have fired.
 */
public final class Firing implements Label {
  private static final int MOST_CELLS_NAMED = 3;

  /** A cell with less say than this in another's metric is left out. */
  private static final double LEAST_INFLUENCE = 0.02;

  private final SpikeRaster spikes;
  private final int[] cells;
  private final double[] firingProbability;
  private final BitSet repeated = new BitSet();

  Firing(SpikeRaster spikes, int[] cells) {
    this.spikes = spikes;
    this.cells = cells;
    SpikeRaster.Totals used = tally(spikes::inUse);
    firingProbability = used.means();
    SpikeRaster.Totals all =
        spikes.trials().stream().allMatch(spikes::inUse) ? used : tally(trial -> true);
    IntStream.range(0, spikes.frames()).filter(t -> all.trials()[t] > 1).forEach(repeated::set);
  }

  @Override
  public SpikeRaster spikes() {
    return spikes;
  }

  /** For each frame of a trial: 1 if the target fired, 0 if not, or {@link SpikeCounts#MISSING}. */
  short[] outcomes(SpikeRaster.Trial trial) {
    // Counts are never negative, so a missing one leaves its sign bit in the union of their bits.
    short[] union = new short[trial.frames()];
    for (int cell : cells) {
      short[] counts = trial.counts()[cell];
      for (int t = 0; t < union.length; t++) {
        union[t] |= counts[t];
      }
    }
    for (int t = 0; t < union.length; t++) {
      union[t] = (short) Integer.signum(union[t]);
    }
    return union;
  }

  /** Its {@code spikes} are the trials in which the target fired. */
  SpikeRaster.Totals tally(Predicate<SpikeRaster.Trial> chosen) {
    return spikes.totals(this::outcomes, chosen);
  }

  /** The firing probability over the trials in use. */
  @Override
  public double[] values() {
    return firingProbability;
  }

  @Override
  public int[] cells() {
    return cells;
  }

  @Override
  public Response in(SpikeRaster other) {
    return other.anyOf(cells);
  }

  @Override
  public Labels denoised(int[] frames) {
    return new Labels(Denoising.of(this, frames));
  }

  /** A single cell's neighbours on the cell graph that were observed in all of the same frames. */
  @Override
  public List<Related> related(int[] frames, double share) {
    if (share == 0 || cells.length != 1) {
      return List.of();
    }
    double[] influence = spikes.graph(frames).influence(cells[0], share);
    return IntStream.range(0, influence.length)
        .filter(cell -> cell != cells[0] && influence[cell] >= LEAST_INFLUENCE)
        .filter(cell -> spikes.anyOf(cell).observed(frames).length == frames.length)
        .mapToObj(cell -> new Related(spikes.anyOf(cell).labels(frames), influence[cell]))
        .toList();
  }

  @Override
  public String question(Optional<String> chosenAs) {
    String who;
    if (cells.length == spikes.cells()) {
      who = cells.length == 1 ? "the cell" : "any of the " + cells.length + " cells";
    } else if (cells.length == 0 || cells.length > MOST_CELLS_NAMED) {
      who = "any of " + cells.length + " cells";
    } else {
      who = "cell " + String.join(" or ", ids());
    }
    return "whether " + who + chosenAs.map(name -> " (" + name + ")").orElse("") + " fires";
  }

  @Override
  public String questionOfEach(String members) {
    return "whether each of " + members + " fires";
  }

  @Override
  public Optional<String> caveat(String target, int[] frames) {
    double mean = mean(frames);
    return Optional.of(
            String.format(
                Locale.ROOT,
                "'%s' fires in %.1f %% of the frames, so yes or no says little about it. --target"
                    + " rates predicts each cell's firing rate.",
                target,
                100 * mean))
        .filter(unused -> mean > 0.9);
  }

  @Override
  public boolean repeated(int frame) {
    return repeated.get(frame);
  }
}
