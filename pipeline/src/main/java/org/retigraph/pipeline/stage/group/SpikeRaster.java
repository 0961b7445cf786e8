package org.retigraph.pipeline.stage.group;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.hipparchus.util.ArithmeticUtils;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.settings.Names;

/**
 * The spike counts of all cells in all trials of a recording, with frames numbered through its
 * stimuli in turn. Cells are matched by id. Responses are views of these counts. Thread-safe.
 */
public final class SpikeRaster {
  /**
   * One showing of one stimulus.
   *
   * @param repeat its number among that stimulus's showings
   * @param counts by cell and by frame from {@code firstFrame}; {@link SpikeCounts#MISSING} where
   *     the cell was not observed
   * @param incomplete the frames, from {@code firstFrame}, in which some cell was not observed
   */
  public record Trial(int repeat, int firstFrame, short[][] counts, BitSet incomplete) {
    public int frames() {
      return counts[0].length;
    }

    /** Whether it shows a frame of the recording. */
    public boolean holds(int frame) {
      return frame >= firstFrame && frame < firstFrame + frames();
    }
  }

  /**
   * Some counts by frame, such as one cell's, over some trials.
   *
   * @param spikes their sum
   * @param squares the sum of their squares
   * @param trials the number of trials in which they were observed
   */
  public record Totals(int[] spikes, long[] squares, int[] trials) {
    /** By frame; NaN where there is no trial. */
    public double[] means() {
      return IntStream.range(0, spikes.length)
          .mapToDouble(t -> (double) spikes[t] / trials[t])
          .toArray();
    }
  }

  private final List<String> ids;
  private final int frames;

  /** Each stimulus's spikes, by its first frame. */
  private final Map<Integer, SpikeCounts> byStimulus = new TreeMap<>();

  /** Each stimulus's clock, likewise, once it is asked for. */
  private final Map<Integer, SpikeClock> clocks;

  private final List<Trial> trials = new ArrayList<>();
  private final Predicate<Trial> inUse;
  private final Map<List<Integer>, Firing> responses = new ConcurrentHashMap<>();
  private final Map<List<Integer>, SpikeRates> rates = new ConcurrentHashMap<>();
  private final Map<List<Integer>, SpikeTrains> trains = new ConcurrentHashMap<>();
  private final Map<String, CellGraph> graphs = new ConcurrentHashMap<>();

  /**
   * Joins the counts of a recording's stimuli, without copying them.
   *
   * @param repeat the one repeat to use; if empty, all are pooled
   */
  public SpikeRaster(List<SpikeCounts> stimuli, Optional<Integer> repeat) {
    int repeats = stimuli.stream().mapToInt(SpikeCounts::repeats).max().orElseThrow();
    if (repeat.orElse(0) >= repeats) {
      throw new InputException(
          "There is no repeat "
              + repeat.get()
              + ": the spikes have "
              + repeats
              + ", counted from 0. Change protocol.repeat.");
    }
    inUse = trial -> repeat.isEmpty() || repeat.get() == trial.repeat();
    ids = stimuli.stream().flatMap(counts -> counts.cells().stream()).distinct().toList();
    int first = 0;
    for (SpikeCounts counts : stimuli) {
      addTrials(counts, first);
      byStimulus.put(first, counts);
      first += counts.frames();
    }
    frames = first;
    clocks = new ConcurrentHashMap<>();
  }

  private SpikeRaster(SpikeRaster all, Predicate<Trial> inUse) {
    ids = all.ids;
    frames = all.frames;
    clocks = all.clocks;
    trials.addAll(all.trials);
    byStimulus.putAll(all.byStimulus);
    this.inUse = inUse;
  }

  /** The same counts, with only some of the trials left in use. */
  public SpikeRaster using(Predicate<Trial> chosen) {
    return new SpikeRaster(this, inUse.and(chosen));
  }

  /** All repeats of one stimulus. */
  public static SpikeRaster of(SpikeCounts counts) {
    return new SpikeRaster(List.of(counts), Optional.empty());
  }

  private void addTrials(SpikeCounts counts, int firstFrame) {
    short[] absent = new short[counts.frames()];
    Arrays.fill(absent, SpikeCounts.MISSING);
    int[] own = ids.stream().mapToInt(counts.cells()::indexOf).toArray();
    for (int r = 0; r < counts.repeats(); r++) {
      short[][] shown = counts.counts()[r];
      short[][] byCell =
          Arrays.stream(own).mapToObj(k -> k < 0 ? absent : shown[k]).toArray(short[][]::new);
      trials.add(new Trial(r, firstFrame, byCell, incomplete(byCell)));
    }
  }

  private static BitSet incomplete(short[][] byCell) {
    BitSet incomplete = new BitSet();
    for (short[] counts : byCell) {
      for (int t = 0; t < counts.length; t++) {
        if (counts[t] == SpikeCounts.MISSING) {
          incomplete.set(t);
        }
      }
    }
    return incomplete;
  }

  public List<String> ids() {
    return ids;
  }

  /** The positions of the cells that a user names. */
  int[] positions(Names wanted) {
    for (String id : wanted.list()) {
      if (!ids.contains(id)) {
        throw new InputException(
            "There is no cell '"
                + id
                + "': the "
                + ids.size()
                + " cells run from "
                + ids.get(0)
                + " to "
                + ids.get(ids.size() - 1)
                + ". Change --target.");
      }
    }
    return wanted.list().stream().mapToInt(ids::indexOf).toArray();
  }

  public int cells() {
    return ids.size();
  }

  public int frames() {
    return frames;
  }

  /** The most showings of any one stimulus. */
  public int repeats() {
    return trials.stream().mapToInt(Trial::repeat).max().orElseThrow() + 1;
  }

  /** Every trial, also those that are not in use. */
  public List<Trial> trials() {
    return Collections.unmodifiableList(trials);
  }

  /** Whether a trial is trained on and scored. The others serve only the ceiling. */
  public boolean inUse(Trial trial) {
    return inUse.test(trial);
  }

  /** Whether a cell was observed at some time during each stimulus. */
  boolean inEveryStimulus(int cell) {
    Predicate<Trial> observed =
        trial ->
            IntStream.range(0, trial.frames())
                .anyMatch(t -> trial.counts()[cell][t] != SpikeCounts.MISSING);
    return trials.stream().filter(observed).map(Trial::firstFrame).distinct().count()
        == trials.stream().map(Trial::firstFrame).distinct().count();
  }

  /** Whether any of some cells fired. */
  public Firing anyOf(int... cells) {
    return responses.computeIfAbsent(
        Arrays.stream(cells).boxed().toList(), key -> new Firing(this, cells.clone()));
  }

  /** The cells that fired, each counted with its weight. */
  public WeightedCount weighted(double[] weights) {
    return WeightedCount.of(this, weights);
  }

  /** The counts of some cells, each on its own. */
  public SpikeRates rates(int... cells) {
    return rates.computeIfAbsent(
        Arrays.stream(cells).boxed().toList(), key -> new SpikeRates(this, cells.clone()));
  }

  /** When each of some cells fired. */
  public SpikeTrains trains(int... cells) {
    return trains.computeIfAbsent(
        Arrays.stream(cells).boxed().toList(), key -> new SpikeTrains(this, cells.clone()));
  }

  /** As {@link SpikeCounts#mostBinsPerFrame}, in the finest bins that all stimuli have. */
  int mostBinsPerFrame() {
    return byStimulus.values().stream()
        .mapToInt(SpikeCounts::mostBinsPerFrame)
        .filter(bins -> bins < Integer.MAX_VALUE)
        .reduce(ArithmeticUtils::gcd)
        .orElse(Integer.MAX_VALUE);
  }

  /** The clock of the stimulus whose spike times are coarsest. */
  SpikeClock coarsestClock() {
    return byStimulus.keySet().stream()
        .map(this::clock)
        .max(Comparator.comparingDouble(SpikeClock::step))
        .orElseThrow();
  }

  private SpikeClock clock(int firstFrame) {
    return clocks.computeIfAbsent(
        firstFrame, first -> SpikeClock.of(Objects.requireNonNull(byStimulus.get(first))));
  }

  /** Spreads times that are on a coarse clock, within the frames in which the cell was observed. */
  private double[] spread(double[] times, Trial trial, int cell, int perFrame) {
    SpikeClock clock = clock(trial.firstFrame());
    short[] counts = trial.counts()[cell];
    return clock.showsIn(perFrame)
        ? clock.spread(
            times,
            Digest.seed(trial.firstFrame(), ids.get(cell), trial.repeat()),
            time -> time >= 0 && time < counts.length && counts[(int) time] != SpikeCounts.MISSING)
        : times;
  }

  /**
   * The bin of each of a cell's spikes in a trial, ascending and counted from its start. A spike on
   * a coarse {@link SpikeClock} may come to lie in another frame than it is counted in.
   */
  public int[] bins(Trial trial, int cell, int perFrame) {
    SpikeCounts counts = Objects.requireNonNull(byStimulus.get(trial.firstFrame()));
    int own = counts.cells().indexOf(ids.get(cell));
    if (own < 0) {
      return new int[0];
    }
    Optional<double[]> times = counts.times(trial.repeat(), own);
    if (times.isPresent()) {
      return Arrays.stream(spread(times.get(), trial, cell, perFrame))
          .mapToInt(time -> perFrame * (int) time + (int) ((time - Math.floor(time)) * perFrame))
          .toArray();
    }
    short[] binned = counts.counts(trial.repeat(), own, perFrame);
    IntStream.Builder bins = IntStream.builder();
    for (int bin = 0; bin < binned.length; bin++) {
      for (int spike = 0; spike < binned[bin]; spike++) {
        bins.add(bin);
      }
    }
    return bins.build().toArray();
  }

  public Totals totals(int cell, Predicate<Trial> chosen) {
    return totals(trial -> trial.counts()[cell], chosen);
  }

  /** The same of any counts that a trial gives for its frames. */
  Totals totals(Function<Trial, short[]> countsOf, Predicate<Trial> chosen) {
    Totals totals = new Totals(new int[frames], new long[frames], new int[frames]);
    for (Trial trial : trials.stream().filter(chosen).toList()) {
      short[] counts = countsOf.apply(trial);
      for (int t = 0; t < counts.length; t++) {
        if (counts[t] != SpikeCounts.MISSING) {
          int frame = trial.firstFrame() + t;
          totals.spikes()[frame] += counts[t];
          totals.squares()[frame] += (long) counts[t] * counts[t];
          totals.trials()[frame]++;
        }
      }
    }
    return totals;
  }

  /** One cell's spike count in each frame, averaged over some trials; NaN where it is missing. */
  public double[] meanCounts(int cell, Predicate<Trial> chosen) {
    return totals(cell, chosen).means();
  }

  /**
   * Each cell's mean count in some frames, for methods that need a value in every one. Where a cell
   * was not observed it gets its own mean over those frames, which says nothing either way.
   */
  public List<double[]> filledMeanCounts(int[] chosenFrames, Predicate<Trial> chosen) {
    return IntStream.range(0, cells())
        .mapToObj(cell -> Rows.pick(meanCounts(cell, chosen), chosenFrames))
        .map(SpikeRaster::filled)
        .toList();
  }

  private static double[] filled(double[] values) {
    double mean = Arrays.stream(values).filter(Double::isFinite).average().orElse(0);
    return Arrays.stream(values).map(value -> Double.isNaN(value) ? mean : value).toArray();
  }

  /** The cell graph as some frames alone show it. */
  public CellGraph graph(int[] chosenFrames) {
    return graphs.computeIfAbsent(
        new Digest().add(chosenFrames).hex(),
        key -> CellGraph.of(filledMeanCounts(chosenFrames, this::inUse)));
  }
}
