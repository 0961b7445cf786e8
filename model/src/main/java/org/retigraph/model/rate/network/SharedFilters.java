package org.retigraph.model.rate.network;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.Window;

/**
 * Filters that are applied at every place and shared by all cells, like bipolar cells. Each is a
 * time course for every channel, then a 3 x 3 kernel, then an offset and a soft rectifier. A blank
 * stimulus gives 0. Without offsets the filters stay linear. For one thread.
 */
public final class SharedFilters {
  private static final String COURSES = "filter_courses";
  private static final String KERNELS = "filter_kernels";
  private static final String OFFSETS = "filter_offsets";

  /** Places whose lags are held at once; more would not fit the processor's nearest cache. */
  private static final int GROUP = 8;

  private final Lattice lattice;
  private final LagBins lags;
  private final Parameter courses;
  private final Parameter kernels;
  private final Parameter offsets;
  private final boolean rectified;
  private final int count;
  private final int channels;

  /** The places whose outputs are wanted, and those that their kernels reach. */
  private final int[] wanted;

  private final int[] reached;

  /** By place, filter and frame. Places that are not needed share {@link #zeros}. */
  private final float[][][] filtered;

  private final float[][][] outputs;

  /**
   * By place, filter and weight of the kernel: the row of {@link #filtered} that the place's output
   * reads through it, and the row of {@link #outputs} that reads the place through it.
   */
  private final float[][][][] sources;

  private final float[][][][] targets;

  /** The gradients by filter, weight and frame. */
  private final float[][][] courseSums;

  private final float[][][] kernelSums;
  private final float[][] offsetSums;

  private final float[][] zeros;
  private final float[][][] lagged;
  private final float[] spare = new float[Batch.SIZE];

  /** How many of the reached and of the wanted places are done in this batch. */
  private int filteredCount;

  private int outputCount;

  /**
   * The weights of the filters.
   *
   * @param courses by filter, and then by lag bin and channel
   * @param kernels by filter, and then row by row
   * @param offsets by filter; empty for linear filters
   */
  public record Weights(float[][] courses, float[][] kernels, float[] offsets) {
    static Weights restore(State state, int courseLength, boolean rectified) {
      int count = state.matrix(COURSES).numRows;
      return new Weights(
          state.rows(COURSES, count, courseLength),
          state.rows(KERNELS, count, Lattice.AROUND),
          rectified ? state.rows(OFFSETS, 1, count)[0] : new float[0]);
    }
  }

  /**
   * Computes only the ascending {@code wanted} places. Inputs are numbered by place and then
   * channel.
   */
  SharedFilters(Lattice lattice, LagBins lags, Weights weights, int[] wanted) {
    this.lattice = lattice;
    this.lags = lags;
    this.wanted = wanted;
    courses = new Parameter(COURSES, weights.courses());
    kernels = new Parameter(KERNELS, weights.kernels());
    offsets = new Parameter(OFFSETS, new float[][] {weights.offsets()});
    rectified = weights.offsets().length > 0;
    count = weights.courses().length;
    channels = weights.courses()[0].length / lags.count();
    reached =
        Arrays.stream(wanted)
            .flatMap(p -> IntStream.range(0, Lattice.AROUND).map(n -> lattice.neighbour(p, n)))
            .filter(place -> place >= 0)
            .distinct()
            .sorted()
            .toArray();
    zeros = new float[count][Batch.SIZE];
    filtered = allocate(reached);
    outputs = allocate(wanted);
    sources = around(filtered, wanted, n -> n);
    targets = around(outputs, reached, n -> Lattice.AROUND - 1 - n);
    kernelSums = new float[count][Lattice.AROUND][Batch.SIZE];
    offsetSums = new float[count][Batch.SIZE];
    lagged = new float[GROUP][lags.count() * channels][Batch.SIZE];
    courseSums = new float[count][lags.count() * channels][Batch.SIZE];
  }

  static boolean isRectified(State state) {
    return state.matrices().containsKey(OFFSETS);
  }

  private float[][][] allocate(int[] places) {
    float[][][] rows = new float[lattice.count()][][];
    Arrays.fill(rows, zeros);
    for (int place : places) {
      rows[place] = new float[count][Batch.SIZE];
    }
    return rows;
  }

  private float[][][][] around(float[][][] byPlace, int[] places, IntUnaryOperator side) {
    float[][][][] rows = new float[lattice.count()][][][];
    for (int place : places) {
      rows[place] = new float[count][Lattice.AROUND][];
      for (int n = 0; n < Lattice.AROUND; n++) {
        int neighbour = lattice.neighbour(place, side.applyAsInt(n));
        for (int k = 0; k < count; k++) {
          rows[place][k][n] = neighbour < 0 ? zeros[k] : byPlace[neighbour][k];
        }
      }
    }
    return rows;
  }

  public Parameter courses() {
    return courses;
  }

  public Parameter kernels() {
    return kernels;
  }

  public Parameter offsets() {
    return offsets;
  }

  /** The arrays are shared. */
  public Weights weights() {
    return new Weights(courses.values(), kernels.values(), offsets.values()[0]);
  }

  Lattice lattice() {
    return lattice;
  }

  LagBins lags() {
    return lags;
  }

  /** All that the wanted places read: by place, then lag bin, then channel. */
  Window window() {
    int length = lags.count() * channels;
    int[] inputs = new int[reached.length * length];
    int[] bins = new int[inputs.length];
    Arrays.setAll(inputs, pair -> reached[pair / length] * channels + pair % channels);
    Arrays.setAll(bins, pair -> pair % length / channels);
    return new Window(lags, inputs, bins);
  }

  int count() {
    return count;
  }

  /** The outputs by place, filter and frame: always the same arrays. */
  float[][][] outputs() {
    return outputs;
  }

  /** Starts on a new batch, whose outputs {@link #advanceTo} then gives. */
  void begin() {
    filteredCount = 0;
    outputCount = 0;
  }

  /**
   * Computes the outputs up to a place. All the places' values are too many for the processor's
   * cache, so each is made just before it is first read.
   */
  void advanceTo(int last, float[][] series, Batch batch) {
    for (; outputCount < wanted.length && wanted[outputCount] <= last; outputCount++) {
      int place = wanted[outputCount];
      for (int n = 0; n < Lattice.AROUND; n++) {
        filterUpTo(lattice.neighbour(place, n), series, batch);
      }
      for (int k = 0; k < count; k++) {
        float offset = rectified ? offsets.values()[0][k] : 0;
        FloatLoops.combine(outputs[place][k], offset, sources[place][k], kernels.values()[k]);
        if (rectified) {
          Rectifier.apply(outputs[place][k], Rectifier.value(offset));
        }
      }
    }
  }

  private void filterUpTo(int last, float[][] series, Batch batch) {
    for (; filteredCount < reached.length && reached[filteredCount] <= last; filteredCount++) {
      int place = reached[filteredCount];
      gather(series, batch, place, lagged[0]);
      for (int k = 0; k < count; k++) {
        FloatLoops.combine(filtered[place][k], 0, lagged[0], courses.values()[k]);
      }
    }
  }

  /** Takes the loss's derivatives by one filter's output at one place, which is then lost. */
  void receive(int place, int k, float[] slopes) {
    if (rectified) {
      float offset = offsets.values()[0][k];
      Rectifier.backward(outputs[place][k], Rectifier.value(offset), slopes);
      // The offset moves both the rectifier's argument and the baseline that is taken off.
      addDifference(offsetSums[k], outputs[place][k], Rectifier.slope(offset), slopes);
    } else {
      System.arraycopy(slopes, 0, outputs[place][k], 0, Batch.SIZE);
    }
  }

  private static void addDifference(float[] y, float[] x, float factor, float[] less) {
    for (int t = 0; t < y.length; t++) {
      y[t] += x[t] - factor * less[t];
    }
  }

  /**
   * Adds to the gradients, once every output's derivatives have been received. It sums over places
   * frame by frame, in vector instructions, and over frames only at the end.
   */
  void backward(float[][] series, Batch batch) {
    for (int first = 0; first < reached.length; first += GROUP) {
      int[] group = Arrays.copyOfRange(reached, first, Math.min(reached.length, first + GROUP));
      float[][][] byLag = new float[lagged[0].length][group.length][];
      for (int g = 0; g < group.length; g++) {
        gather(series, batch, group[g], lagged[g]);
        for (int j = 0; j < byLag.length; j++) {
          byLag[j][g] = lagged[g][j];
        }
      }
      for (int k = 0; k < count; k++) {
        addSums(group, k, byLag);
      }
    }
    for (int k = 0; k < count; k++) {
      drain(courseSums[k], courses.gradient()[k]);
      drain(kernelSums[k], kernels.gradient()[k]);
    }
    if (rectified) {
      drain(offsetSums, offsets.gradient()[0]);
    }
  }

  /** Takes the inputs by lag bin and channel, by place of the group, and by frame. */
  private void addSums(int[] group, int k, float[][][] byLag) {
    float[][] own = new float[group.length][];
    float[][] near = new float[group.length][];
    for (int g = 0; g < group.length; g++) {
      own[g] = filtered[group[g]][k];
    }
    for (int n = 0; n < Lattice.AROUND; n++) {
      for (int g = 0; g < group.length; g++) {
        near[g] = targets[group[g]][k][n];
      }
      FloatLoops.addProducts(kernelSums[k][n], own, near);
    }
    for (int place : group) {
      throughKernel(place, k);
    }
    for (int j = 0; j < byLag.length; j++) {
      FloatLoops.addProducts(courseSums[k][j], own, byLag[j]);
    }
  }

  /** Adds each row's sum to a gradient, and clears the rows. */
  private static void drain(float[][] sums, float[] gradient) {
    for (int i = 0; i < sums.length; i++) {
      gradient[i] += FloatLoops.sum(sums[i]);
      Arrays.fill(sums[i], 0);
    }
  }

  /** In place of {@link #backward}: the loss's derivatives by each pair of the window. */
  void backwardToWindow(float[][] into) {
    for (int place : reached) {
      for (int k = 0; k < count; k++) {
        throughKernel(place, k);
      }
    }
    int length = lags.count() * channels;
    float[] column = new float[count];
    for (int pair = 0; pair < into.length; pair++) {
      for (int k = 0; k < count; k++) {
        column[k] = courses.values()[k][pair % length];
      }
      FloatLoops.combine(into[pair], 0, filtered[reached[pair / length]], column);
    }
  }

  /** Replaces a time course's output by the loss's derivatives by it. */
  private void throughKernel(int place, int k) {
    FloatLoops.combine(filtered[place][k], 0, targets[place][k], kernels.values()[k]);
  }

  private void gather(float[][] series, Batch batch, int place, float[][] into) {
    for (int j = 0; j < into.length; j++) {
      lags.gather(series[place * channels + j % channels], batch, j / channels, into[j], spare);
    }
  }

  State addTo(State state) {
    State linear = kernels.addTo(courses.addTo(lags.addTo(lattice.addTo(state))));
    return rectified ? offsets.addTo(linear) : linear;
  }
}
