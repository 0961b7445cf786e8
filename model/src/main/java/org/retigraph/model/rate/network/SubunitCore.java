package org.retigraph.model.rate.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.Window;

/**
 * A core for inputs on a grid. Each cell pools every shared filter under its own sparse mask, which
 * gives its feature vector f, and then applies its B.
 */
public final class SubunitCore implements Core {
  private static final String PLACES = "mask_places";
  private static final String MASKS = "mask_weights";
  private static final String READOUT = "readout_weights";
  private static final String BIASES = "readout_biases";

  private final SharedFilters filters;
  private final int[][] places;
  private final Parameter masks;
  private final Parameter readout;
  private final Parameter biases;
  private final int rank;

  /** By cell, filter and frame: f, and then the loss's derivatives by it. */
  private final float[][][] pooled;

  private final float[][][] coordinates;

  /** For each place, the masks that cover it. */
  private final List<List<Cover>> covers = new ArrayList<>();

  private record Cover(int cell, int index) {}

  /** By cell, filter and place under its mask, the filter's output there. */
  private final float[][][][] under;

  /** By place, filter and mask that covers it, that cell's row of {@link #pooled}. */
  private final float[][][][] over;

  /** The cells as they lie on the lattice, so that neighbours find their inputs in the cache. */
  private final int[] order;

  private final int[] lastPlaces;

  /**
   * The weights that belong to single cells.
   *
   * @param places by cell, the places under its mask
   * @param masks by cell, the weight of each of those places
   * @param readout B, by cell and row, and then by filter
   * @param biases by cell and row
   */
  public record Weights(int[][] places, float[][] masks, float[][] readout, float[] biases) {}

  /** Takes ownership of the weights. */
  public SubunitCore(Lattice lattice, LagBins lags, SharedFilters.Weights shared, Weights own) {
    places = own.places();
    int[] covered =
        Arrays.stream(places).flatMapToInt(Arrays::stream).distinct().sorted().toArray();
    filters = new SharedFilters(lattice, lags, shared, covered);
    masks = new Parameter(MASKS, own.masks());
    readout = new Parameter(READOUT, own.readout());
    biases = new Parameter(BIASES, new float[][] {own.biases()});
    rank = own.biases().length / places.length;
    pooled = new float[places.length][filters.count()][Batch.SIZE];
    coordinates = new float[places.length][rank][Batch.SIZE];
    for (int place = 0; place < lattice.count(); place++) {
      covers.add(new ArrayList<>());
    }
    for (int cell = 0; cell < places.length; cell++) {
      for (int j = 0; j < places[cell].length; j++) {
        covers.get(places[cell][j]).add(new Cover(cell, j));
      }
    }
    under = new float[places.length][][][];
    Arrays.setAll(under, cell -> byFilter(filters.outputs(), places[cell]));
    over = new float[lattice.count()][][][];
    Arrays.setAll(
        over,
        place -> byFilter(pooled, covers.get(place).stream().mapToInt(Cover::cell).toArray()));
    lastPlaces =
        Arrays.stream(places).mapToInt(mask -> Arrays.stream(mask).max().orElse(-1)).toArray();
    order =
        IntStream.range(0, places.length)
            .boxed()
            .sorted(Comparator.comparingInt(cell -> lastPlaces[cell]))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  /** Some of the rows of an array whose second axis is the filter, with that axis first. */
  private float[][][] byFilter(float[][][] rows, int[] some) {
    float[][][] found = new float[filters.count()][some.length][];
    for (int k = 0; k < found.length; k++) {
      for (int i = 0; i < some.length; i++) {
        found[k][i] = rows[some[i]][k];
      }
    }
    return found;
  }

  /** Whether a state holds a core of this kind. */
  public static boolean isIn(State state) {
    return state.matrices().containsKey(MASKS);
  }

  public static SubunitCore restore(State state, int inputs, int cells) {
    Lattice lattice = Lattice.restore(state);
    LagBins lags = LagBins.restore(state);
    State.require(
        lattice.count() > 0 && inputs % lattice.count() == 0,
        "the places do not have equal numbers of inputs");
    SharedFilters.Weights shared =
        SharedFilters.Weights.restore(
            state, inputs / lattice.count() * lags.count(), SharedFilters.isRectified(state));
    int widest = state.matrix(MASKS).numCols;
    float[][] masks = state.rows(MASKS, cells, widest);
    int[] padded = state.indices(PLACES, -1, lattice.count());
    State.require(padded.length == cells * widest, "the masks' arrays differ in shape");
    int[][] places = new int[cells][];
    for (int cell = 0; cell < cells; cell++) {
      places[cell] =
          Arrays.stream(padded, cell * widest, (cell + 1) * widest)
              .takeWhile(p -> p >= 0)
              .toArray();
      masks[cell] = Arrays.copyOf(masks[cell], places[cell].length);
    }
    int rows = state.matrix(READOUT).numRows / cells * cells;
    float[][] readout = state.rows(READOUT, rows, shared.courses().length);
    float[] biases = state.rows(BIASES, 1, rows)[0];
    return new SubunitCore(lattice, lags, shared, new Weights(places, masks, readout, biases));
  }

  public SharedFilters filters() {
    return filters;
  }

  public Parameter masks() {
    return masks;
  }

  public Parameter readout() {
    return readout;
  }

  public Parameter biases() {
    return biases;
  }

  @Override
  public float[][][] forward(float[][] series, Batch batch) {
    filters.begin();
    for (int cell : order) {
      filters.advanceTo(lastPlaces[cell], series, batch);
      for (int k = 0; k < filters.count(); k++) {
        FloatLoops.combine(pooled[cell][k], 0, under[cell][k], masks.values()[cell]);
      }
      for (int r = 0; r < rank; r++) {
        int row = cell * rank + r;
        FloatLoops.combine(
            coordinates[cell][r], biases.values()[0][row], pooled[cell], readout.values()[row]);
      }
    }
    return coordinates;
  }

  @Override
  public void backward(float[][] series, Batch batch, float[][][] slopes) {
    backwardToFilters(slopes);
    filters.backward(series, batch);
  }

  @Override
  public void backwardToWindow(float[][][] slopes, float[][] into) {
    backwardToFilters(slopes);
    filters.backwardToWindow(into);
  }

  @Override
  public Window window() {
    return filters.window();
  }

  @Override
  public Core only(int cell) {
    return new SubunitCore(
        filters.lattice(),
        filters.lags(),
        filters.weights(),
        new Weights(
            new int[][] {places[cell]},
            masks.rows(cell, 1),
            readout.rows(cell * rank, rank),
            Arrays.copyOfRange(biases.values()[0], cell * rank, (cell + 1) * rank)));
  }

  private void backwardToFilters(float[][][] slopes) {
    for (int cell = 0; cell < places.length; cell++) {
      throughReadout(cell, slopes[cell]);
    }
    float[] products = new float[Batch.SIZE];
    for (int place = 0; place < covers.size(); place++) {
      if (!covers.get(place).isEmpty()) {
        throughMasks(place, products);
      }
    }
  }

  private void throughReadout(int cell, float[][] slopes) {
    float[] column = new float[rank];
    for (int k = 0; k < filters.count(); k++) {
      for (int r = 0; r < rank; r++) {
        readout.gradient()[cell * rank + r][k] += FloatLoops.dot(slopes[r], pooled[cell][k]);
        column[r] = readout.values()[cell * rank + r][k];
      }
      FloatLoops.combine(pooled[cell][k], 0, slopes, column);
    }
    for (int r = 0; r < rank; r++) {
      biases.gradient()[0][cell * rank + r] += FloatLoops.sum(slopes[r]);
    }
  }

  private void throughMasks(int place, float[] products) {
    List<Cover> covering = covers.get(place);
    float[][] outputs = filters.outputs()[place];
    float[] weights = new float[covering.size()];
    for (int i = 0; i < weights.length; i++) {
      Cover cover = covering.get(i);
      Arrays.fill(products, 0);
      FloatLoops.addProducts(products, outputs, pooled[cover.cell()]);
      masks.gradient()[cover.cell()][cover.index()] += FloatLoops.sum(products);
      weights[i] = masks.values()[cover.cell()][cover.index()];
    }
    for (int k = 0; k < outputs.length; k++) {
      FloatLoops.combine(products, 0, over[place][k], weights);
      filters.receive(place, k, products);
    }
  }

  @Override
  public int cells() {
    return places.length;
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public State addTo(State state) {
    int widest = Arrays.stream(places).mapToInt(mask -> mask.length).max().orElseThrow();
    double[] padded =
        Arrays.stream(places)
            .flatMapToInt(
                mask -> IntStream.range(0, widest).map(j -> j < mask.length ? mask[j] : -1))
            .asDoubleStream()
            .toArray();
    return biases
        .addTo(readout.addTo(masks.addTo(filters.addTo(state))))
        .with(PLACES, DMatrixRMaj.wrap(places.length, widest, padded));
  }
}
