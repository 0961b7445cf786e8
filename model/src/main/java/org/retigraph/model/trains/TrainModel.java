package org.retigraph.model.trains;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.PoissonGain;

/**
 * Predicts each cell's spikes in each bin from its rate, its own earlier spikes and those of its
 * neighbours. Immutable, and safe to share between threads.
 */
public final class TrainModel {
  /** The names of its arrays begin with this, so that they can lie among a rate model's. */
  public static final String PREFIX = "trains/";

  private static final String BARRED = PREFIX + "barred_pairs";

  /** A filter is traced for this long, and for at least so many bins. */
  private static final double FILTER_MILLISECONDS = 100;

  private static final int FILTER_BINS = 10;

  /**
   * An edge of the graph of cells.
   *
   * @param filter what one spike of {@code from} adds to the log-odds of {@code to}, in each of the
   *     bins that follow it
   */
  public record Edge(int from, int to, double[] filter) {
    /** How many bins after the spike the filter is largest in size. */
    public int peak() {
      return 1 + Rows.largest(Arrays.stream(filter).map(Math::abs).toArray(), 1)[0];
    }

    /** The filter there. */
    public double weight() {
      return filter[peak() - 1];
    }
  }

  /** Two cells, the earlier one first. */
  public record Pair(int first, int second) {}

  private final Bins bins;
  private final Basis basis;
  private final List<CellFilters> cells;
  private final List<Pair> barred;

  TrainModel(Bins bins, List<CellFilters> cells, List<Pair> barred) {
    this.barred = List.copyOf(barred);
    this.bins = bins;
    this.cells = List.copyOf(cells);
    basis = new Basis(bins);
  }

  public Bins bins() {
    return bins;
  }

  public int cells() {
    return cells.size();
  }

  /**
   * The pairs that were left uncoupled, as they share so many spikes that they may be one neuron.
   */
  public List<Pair> barred() {
    return barred;
  }

  /**
   * The same with some cells' filters, and the edges into them, from another fit of these cells.
   */
  public TrainModel with(int[] replaced, TrainModel other) {
    if (!other.bins.equals(bins) || other.cells() != cells()) {
      throw new IllegalArgumentException("the models must have the same cells and bins");
    }
    List<CellFilters> all = new ArrayList<>(cells);
    Arrays.stream(replaced).forEach(cell -> all.set(cell, other.cell(cell)));
    BiPredicate<Integer, Integer> reads =
        (to, from) -> Arrays.binarySearch(all.get(to).neighbours(), from) >= 0;
    return new TrainModel(
        bins,
        all,
        Stream.concat(barred.stream(), other.barred.stream())
            .distinct()
            .filter(
                pair ->
                    !reads.test(pair.first, pair.second) && !reads.test(pair.second, pair.first))
            .toList());
  }

  CellFilters cell(int cell) {
    return cells.get(cell);
  }

  Population start(Stretch stretch) {
    stretch.require(cells.size(), bins);
    return new Population(basis, cells, stretch);
  }

  /** The expected spikes by cell and bin, each given only the spikes of earlier bins. */
  public float[][] intensities(Stretch stretch, Rung rung) {
    Population population = start(stretch);
    float[][] intensities = new float[cells()][stretch.frames() * bins.perFrame()];
    for (int bin = 0; bin < intensities[0].length; bin++) {
      population.moveTo(bin);
      for (int cell = 0; cell < intensities.length; cell++) {
        intensities[cell][bin] = (float) population.intensity(cell, rung, 0);
      }
    }
    return intensities;
  }

  /**
   * By rung in their order, cell and frame, the Poisson log-likelihood in bits that the intensities
   * gain over the rate spread evenly over its frame. It is 0 where the cell was not observed.
   */
  public float[][][] gains(Stretch stretch) {
    Population population = start(stretch);
    Rung[] rungs = Rung.values();
    float[][][] gains = new float[rungs.length][cells()][stretch.frames()];
    double[][] expected = new double[cells()][rungs.length];
    int perFrame = bins.perFrame();
    for (int frame = 0; frame < stretch.frames(); frame++) {
      for (int bin = frame * perFrame; bin < (frame + 1) * perFrame; bin++) {
        population.moveTo(bin);
        for (int cell = 0; cell < expected.length; cell++) {
          int spikes = population.recordedNow(cell);
          for (int k = 0; k < rungs.length; k++) {
            double intensity = population.intensity(cell, rungs[k], 0);
            expected[cell][k] += intensity;
            if (spikes > 0) {
              float rate = stretch.rates()[cell][frame];
              gains[k][cell][frame] +=
                  (float) PoissonGain.bits(spikes, 0, intensity * perFrame, rate);
            }
          }
        }
      }
      for (int cell = 0; cell < expected.length; cell++) {
        for (int k = 0; k < rungs.length; k++) {
          double all =
              gains[k][cell][frame]
                  + PoissonGain.bits(0, 1, expected[cell][k], stretch.rates()[cell][frame]);
          gains[k][cell][frame] = stretch.missing()[cell].get(frame) ? 0 : (float) all;
          expected[cell][k] = 0;
        }
      }
    }
    return gains;
  }

  /** What one of a cell's spikes adds to its own log-odds in each later bin, at its mean rate. */
  public double[] history(int cell) {
    float[] weights = cells.get(cell).weights(Rung.COUPLING);
    float[] inputs = new float[Past.INPUTS];
    return filter(
        cell,
        past -> {
          past.inputs(inputs);
          return (double) FloatLoops.dot(weights, inputs);
        });
  }

  /** The graph, by the cell that reads and then by the cell that is read. */
  public List<Edge> edges() {
    List<Edge> edges = new ArrayList<>();
    for (int to = 0; to < cells(); to++) {
      CellFilters own = cells.get(to);
      for (int n : Rows.all(own.neighbours().length)) {
        Function<Past, Double> effect =
            past ->
                Arrays.stream(Rows.all(Basis.COUPLED))
                    .mapToDouble(k -> own.coupling()[n * Basis.COUPLED + k] * past.surplus(k))
                    .sum();
        edges.add(new Edge(own.neighbours()[n], to, filter(own.neighbours()[n], effect)));
      }
    }
    return edges;
  }

  /** The difference that one spike of a cell makes to something that is read off its past. */
  private double[] filter(int cell, Function<Past, Double> effect) {
    float mean = cells.get(cell).mean();
    Stretch steady = Stretch.observed(new float[][] {{mean}}, new int[1][0]);
    Past silent = new Past(basis, Basis.TRACES, steady, 0, mean);
    Past fired = new Past(basis, Basis.TRACES, steady, 0, mean);
    fired.add(0);
    double[] filter =
        new double[(int) Math.max(FILTER_BINS, FILTER_MILLISECONDS / bins.milliseconds())];
    for (int i = 0; i < filter.length; i++) {
      silent.replayTo(i + 1);
      fired.replayTo(i + 1);
      filter[i] = effect.apply(fired) - effect.apply(silent);
    }
    return filter;
  }

  /** All that was learned; {@link #restore} rebuilds the model from it. */
  public State state() {
    int most = Math.max(1, cells.stream().mapToInt(own -> own.neighbours().length).max().orElse(0));
    DMatrixRMaj neighbours = new DMatrixRMaj(cells(), most);
    neighbours.fill(-1);
    for (int cell = 0; cell < cells(); cell++) {
      double[] own = Rows.asDoubles(cells.get(cell).neighbours());
      System.arraycopy(own, 0, neighbours.data, cell * most, own.length);
    }
    State state =
        State.EMPTY
            .with(PREFIX + "bins_per_frame", new int[] {bins.perFrame()})
            .with(PREFIX + "bin_milliseconds", bins.milliseconds())
            .with(PREFIX + "mean_rates", cells.stream().mapToDouble(CellFilters::mean).toArray())
            .with(
                PREFIX + "most_spikes", cells.stream().mapToInt(CellFilters::mostSpikes).toArray())
            .with(PREFIX + "neighbours", neighbours)
            .with(
                PREFIX + "neighbour_weights",
                byCell(own -> Arrays.copyOf(own.coupling(), most * Basis.COUPLED)));
    for (Rung rung : Rung.values()) {
      state = state.with(weightsName(rung), byCell(own -> own.weights(rung)));
    }
    int[] pairs =
        barred.stream().flatMapToInt(pair -> IntStream.of(pair.first, pair.second)).toArray();
    return barred.isEmpty() ? state : state.with(BARRED, pairs);
  }

  private DMatrixRMaj byCell(Function<CellFilters, float[]> row) {
    return Floats.matrix(cells.stream().map(row).toArray(float[][]::new));
  }

  private static String weightsName(Rung rung) {
    return PREFIX + rung.name().toLowerCase(Locale.ROOT) + "_weights";
  }

  /** Whether some arrays include those of such a model. */
  public static boolean isIn(State state) {
    return state.matrices().keySet().stream().anyMatch(name -> name.startsWith(PREFIX));
  }

  /**
   * The inverse of {@link #state()}. Other arrays are ignored.
   *
   * @throws org.retigraph.model.data.DataException if its arrays do not fit together
   */
  public static TrainModel restore(State state) {
    Bins bins =
        new Bins(state.count(PREFIX + "bins_per_frame"), state.number(PREFIX + "bin_milliseconds"));
    double[] means = state.vector(PREFIX + "mean_rates");
    int count = means.length;
    int[] mostSpikes = state.indices(PREFIX + "most_spikes", 1, 2L * Short.MAX_VALUE + 1);
    int most = state.matrix(PREFIX + "neighbours").numCols;
    int[] neighbours = state.indices(PREFIX + "neighbours", -1, count);
    State.require(
        mostSpikes.length == count
            && neighbours.length == count * most
            && Arrays.stream(means).allMatch(mean -> (float) mean > 0),
        "the arrays of its spike trains do not fit its cells");
    float[][] coupling = state.rows(PREFIX + "neighbour_weights", count, most * Basis.COUPLED);
    Map<Rung, float[][]> weights = new EnumMap<>(Rung.class);
    for (Rung rung : Rung.values()) {
      weights.put(rung, state.rows(weightsName(rung), count, CellFilters.width(rung)));
    }
    List<CellFilters> cells = new ArrayList<>();
    for (int cell : Rows.all(count)) {
      int[] own =
          Arrays.stream(neighbours, cell * most, (cell + 1) * most)
              .takeWhile(other -> other >= 0)
              .toArray();
      cells.add(
          new CellFilters(
              (float) means[cell],
              mostSpikes[cell],
              weights.entrySet().stream()
                  .collect(Collectors.toMap(Map.Entry::getKey, rows -> rows.getValue()[cell])),
              own,
              Arrays.copyOf(coupling[cell], own.length * Basis.COUPLED)));
    }
    int[] pairs =
        state.matrices().containsKey(BARRED) ? state.indices(BARRED, 0, count) : new int[0];
    State.require(pairs.length % 2 == 0, "its barred cells are not in pairs");
    return new TrainModel(
        bins,
        cells,
        IntStream.range(0, pairs.length / 2)
            .mapToObj(k -> new Pair(pairs[2 * k], pairs[2 * k + 1]))
            .toList());
  }
}
