package org.retigraph.model.rate.network;

import java.util.Arrays;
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

  /** By filter and frame, the sum over places of the loss's derivatives by the outputs. */
  private final float[][] outputSlopes;

  private final float[][] zeros;
  private final float[][][] lagged;
  private final float[][][] courseSums;
  private final float[] spare = new float[Batch.SIZE];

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

  /** Computes only the {@code wanted} places. Inputs are numbered by place and then channel. */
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
    outputSlopes = new float[count][Batch.SIZE];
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

  /** Applies all the time courses; {@link #finish} then gives each filter's outputs. */
  void begin(float[][] series, Batch batch) {
    for (int place : reached) {
      gather(series, batch, place, lagged[0]);
      for (int k = 0; k < count; k++) {
        FloatLoops.combine(filtered[place][k], 0, lagged[0], courses.values()[k]);
      }
    }
  }

  /** Applies one filter's kernel and rectifier. */
  void finish(int k) {
    float[][] around = new float[Lattice.AROUND][];
    float offset = rectified ? offsets.values()[0][k] : 0;
    for (int place : wanted) {
      for (int n = 0; n < around.length; n++) {
        around[n] = near(filtered, place, n)[k];
      }
      FloatLoops.combine(outputs[place][k], offset, around, kernels.values()[k]);
      if (rectified) {
        Rectifier.apply(outputs[place][k], Rectifier.value(offset));
      }
    }
  }

  /** Takes the loss's derivatives by one filter's output at one place, which is then lost. */
  void receive(int place, int k, float[] slopes) {
    if (rectified) {
      FloatLoops.addScaled(outputSlopes[k], 1, slopes);
      Rectifier.backward(outputs[place][k], Rectifier.value(offsets.values()[0][k]), slopes);
    } else {
      System.arraycopy(slopes, 0, outputs[place][k], 0, Batch.SIZE);
    }
  }

  /** Adds to the gradients, once every output's derivatives have been received. */
  void backward(float[][] series, Batch batch) {
    for (int k = 0; k < count; k++) {
      addKernelGradient(k);
      throughKernel(k);
    }
    throughCourses(series, batch);
  }

  /** In place of {@link #backward}: the loss's derivatives by each pair of the window. */
  void backwardToWindow(float[][] into) {
    for (int k = 0; k < count; k++) {
      throughKernel(k);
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

  private void addKernelGradient(int k) {
    float[][] sums = new float[Lattice.AROUND][Batch.SIZE];
    Arrays.fill(spare, 0);
    for (int place : wanted) {
      FloatLoops.addScaled(spare, 1, outputs[place][k]);
      for (int n = 0; n < sums.length; n++) {
        FloatLoops.addProduct(sums[n], outputs[place][k], near(filtered, place, n)[k]);
      }
    }
    for (int n = 0; n < sums.length; n++) {
      kernels.gradient()[k][n] += FloatLoops.sum(sums[n]);
    }
    if (rectified) {
      // The offset moves both the rectifier's argument and the baseline that is taken off.
      FloatLoops.addScaled(spare, -Rectifier.slope(offsets.values()[0][k]), outputSlopes[k]);
      offsets.gradient()[0][k] += FloatLoops.sum(spare);
      Arrays.fill(outputSlopes[k], 0);
    }
  }

  /** Replaces the time courses' outputs by the loss's derivatives by them. */
  private void throughKernel(int k) {
    float[][] around = new float[Lattice.AROUND][];
    for (int place : reached) {
      for (int n = 0; n < around.length; n++) {
        around[n] = near(outputs, place, Lattice.AROUND - 1 - n)[k];
      }
      FloatLoops.combine(filtered[place][k], 0, around, kernels.values()[k]);
    }
  }

  /** Sums over places frame by frame, in vector instructions, and over frames only at the end. */
  private void throughCourses(float[][] series, Batch batch) {
    float[][] slopes = new float[GROUP][];
    float[][] sources = new float[GROUP][];
    for (int first = 0; first < reached.length; first += GROUP) {
      int size = Math.min(GROUP, reached.length - first);
      for (int g = 0; g < size; g++) {
        gather(series, batch, reached[first + g], lagged[g]);
      }
      for (int k = 0; k < count; k++) {
        for (int g = 0; g < GROUP; g++) {
          slopes[g] = g < size ? filtered[reached[first + g]][k] : zeros[k];
        }
        for (int j = 0; j < courseSums[k].length; j++) {
          for (int g = 0; g < GROUP; g++) {
            sources[g] = lagged[g][j];
          }
          FloatLoops.addProducts(courseSums[k][j], slopes, sources);
        }
      }
    }
    for (int k = 0; k < count; k++) {
      for (int j = 0; j < courseSums[k].length; j++) {
        courses.gradient()[k][j] += FloatLoops.sum(courseSums[k][j]);
        Arrays.fill(courseSums[k][j], 0);
      }
    }
  }

  private void gather(float[][] series, Batch batch, int place, float[][] into) {
    for (int j = 0; j < into.length; j++) {
      lags.gather(series[place * channels + j % channels], batch, j / channels, into[j], spare);
    }
  }

  private float[][] near(float[][][] byPlace, int place, int n) {
    int neighbour = lattice.neighbour(place, n);
    return neighbour < 0 ? zeros : byPlace[neighbour];
  }

  State addTo(State state) {
    State linear = kernels.addTo(courses.addTo(lags.addTo(lattice.addTo(state))));
    return rectified ? offsets.addTo(linear) : linear;
  }
}
