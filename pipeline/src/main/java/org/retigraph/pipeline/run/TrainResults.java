package org.retigraph.pipeline.run;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.model.trains.Bins;
import org.retigraph.model.trains.Sampler;
import org.retigraph.model.trains.Stretch;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.model.trains.TrainStatistics;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.train.rate.RecordedTrains;
import org.retigraph.pipeline.util.Digest;

/**
 * A run's model of spike trains, with its samples beside the recorded trains. Both are of the same
 * frames of one scored stimulus, in equally many trials. The samples are drawn from the held-out
 * rates, with the history and coupling of the model of all frames.
 *
 * @param cells the results on that stimulus
 * @param first the first of those frames, within the recording
 * @param excerpts further samples of only the first frames, by trial, cell and spike, as bins
 */
public record TrainResults(
    CellResults cells,
    TrainModel model,
    List<TrainModel.Edge> edges,
    int first,
    List<Stretch> trials,
    TrainStatistics recorded,
    TrainStatistics sampled,
    List<int[][]> excerpts) {
  /** Samples cost time for each cell and bin. They last as long as this allows, within limits. */
  private static final double CELL_BINS = 2e7;

  private static final double SHORTEST_SECONDS = 60;
  private static final double LONGEST_SECONDS = 600;

  /** A long stimulus is cut short rather than left with fewer trials than this. */
  private static final int FEWEST_TRIALS = 10;

  private static final double EXCERPT_SECONDS = 4;

  /** Empty unless the model that describes the cells predicts spike trains, and was saved. */
  public static Optional<TrainResults> find(Pipeline.Explained run, CellResults all) {
    CellResults cells =
        Collections.max(all.byStimulus(), Comparator.comparingInt(own -> repeats(own).size()));
    return run.modelOf(all.together())
        .flatMap(SavedModel::trains)
        .flatMap(model -> run.results().resources().log().timed("sample", () -> of(cells, model)));
  }

  private static List<SpikeRaster.Trial> repeats(CellResults cells) {
    SpikeRaster spikes = cells.population().spikes();
    int first = cells.results().stimulus().first();
    return spikes.trials().stream().filter(own -> own.holds(first) && spikes.inUse(own)).toList();
  }

  private static Optional<TrainResults> of(CellResults cells, TrainModel model) {
    Bins bins = model.bins();
    int[] run = longestRun(cells.together().fits().heldOut(0), cells.results().stimulus().frames());
    List<SpikeRaster.Trial> repeats = repeats(cells);
    if (run.length == 0 || repeats.isEmpty()) {
      return Optional.empty();
    }
    double seconds = CELL_BINS / model.cells() * bins.milliseconds() / 1000;
    int allowed = bins.frames(Math.max(SHORTEST_SECONDS, Math.min(LONGEST_SECONDS, seconds)));
    int count = Math.min(repeats.size(), Math.max(FEWEST_TRIALS, allowed / run.length));
    int length = Math.max(1, Math.min(run.length, allowed / count));
    float[][] rates = new float[model.cells()][];
    Arrays.setAll(
        rates,
        cell -> Arrays.copyOfRange(cells.together().fits().heldOut(cell), run[0], run[0] + length));
    List<Stretch> recorded =
        new RecordedTrains(
                cells.population(),
                bins,
                Arrays.copyOf(run, length),
                repeats.subList(0, count)::contains)
            .stretches(rates);
    Results results = cells.results();
    Sampler sampler =
        Sampler.of(model, rates, Digest.seed(results.crossValidation().seed(), "samples", 0));
    int threads = results.resources().threads();
    List<Stretch> sampled =
        Parallel.map(
            numbers(count),
            threads,
            trial -> recorded.get(trial).with(sampler.spikes(trial), bins));
    return Optional.of(
        new TrainResults(
            cells,
            model,
            model.edges(),
            run[0],
            recorded,
            new TrainStatistics(bins, recorded),
            new TrainStatistics(bins, sampled),
            Parallel.map(
                numbers(FEWEST_TRIALS),
                threads,
                trial -> sampler.spikes(trial, bins.frames(EXCERPT_SECONDS)))));
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  /** The most consecutive frames that have a held-out rate. */
  private static int[] longestRun(float[] rates, int[] frames) {
    BitSet rated = new BitSet();
    Arrays.stream(frames).filter(frame -> !Float.isNaN(rates[frame])).forEach(rated::set);
    int[] longest = new int[0];
    for (int from = rated.nextSetBit(0);
        from >= 0;
        from = rated.nextSetBit(rated.nextClearBit(from))) {
      if (rated.nextClearBit(from) - from > longest.length) {
        longest = IntStream.range(from, rated.nextClearBit(from)).toArray();
      }
    }
    return longest;
  }

  /** The frames in the excerpts. */
  public int excerptFrames() {
    return Math.min(trials.get(0).frames(), model.bins().frames(EXCERPT_SECONDS));
  }

  public String id(int cell) {
    return cells.profile(cell).id();
  }

  /** Whether the atlas takes an edge's two units for one neuron. */
  public boolean joinsDuplicates(TrainModel.Edge edge) {
    return !Collections.disjoint(sameNeuron(edge.from()), sameNeuron(edge.to()));
  }

  private List<String> sameNeuron(int cell) {
    return List.of(
        id(cell), cells.profile(cell).duplicate().map(CellProfile.Duplicate::of).orElse(id(cell)));
  }

  /** Some of the edges, the strongest first. */
  public List<TrainModel.Edge> strongest(Predicate<TrainModel.Edge> among, int most) {
    return edges.stream()
        .filter(among)
        .sorted(Comparator.comparingDouble(edge -> -Math.abs(edge.weight())))
        .limit(most)
        .toList();
  }
}
