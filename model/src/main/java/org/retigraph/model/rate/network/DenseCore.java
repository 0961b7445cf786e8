package org.retigraph.model.rate.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Window;

/**
 * A core that needs no layout: a window of inputs and lags, then any hidden layers, which all cells
 * share, then each cell's B. With no hidden layer, the rows of B are free filters of the stimulus.
 */
public final class DenseCore implements Core {
  /**
   * An affine map.
   *
   * @param weights by output and input
   * @param biases one row, by output
   */
  public record Layer(Parameter weights, Parameter biases) {
    /** The hidden layer of this index, from 0. */
    public static Layer hidden(int index, float[][] weights, float[] biases) {
      return named("hidden_" + index, weights, biases);
    }

    /** The last layer, whose outputs are by cell and then row of B. */
    public static Layer readout(float[][] weights, float[] biases) {
      return named("readout", weights, biases);
    }

    private static Layer named(String name, float[][] weights, float[] biases) {
      return new Layer(
          new Parameter(name + "_weights", weights),
          new Parameter(name + "_biases", new float[][] {biases}));
    }

    private static Layer restore(State state, String name, int inputs) {
      int outputs = state.matrix(name + "_weights").numRows;
      return named(
          name,
          state.rows(name + "_weights", outputs, inputs),
          state.rows(name + "_biases", 1, outputs)[0]);
    }

    /** The hidden layers of a state, of which the first takes this many inputs. */
    static List<Layer> restoreHidden(State state, int inputs) {
      List<Layer> layers = new ArrayList<>();
      for (int i = 0; state.matrices().containsKey("hidden_" + i + "_weights"); i++) {
        layers.add(restore(state, "hidden_" + i, i == 0 ? inputs : layers.get(i - 1).outputs()));
      }
      return layers;
    }

    int outputs() {
      return weights.values().length;
    }
  }

  private final Window window;
  private final List<Layer> layers;
  private final FloatProducts products = new FloatProducts();

  /** The window and then each layer's outputs, by unit and frame. */
  private final float[][][] activity;

  /** The loss's derivatives by each hidden layer's outputs. */
  private final float[][][] hiddenSlopes;

  private final float[][][] coordinates;

  /** The last of the layers is the readout. */
  public DenseCore(Window window, List<Layer> layers, int cells) {
    this.window = window;
    this.layers = List.copyOf(layers);
    int depth = layers.size();
    activity = new float[depth + 1][][];
    hiddenSlopes = new float[depth - 1][][];
    activity[0] = new float[window.size()][Batch.SIZE];
    Arrays.setAll(hiddenSlopes, i -> new float[layers.get(i).outputs()][Batch.SIZE]);
    for (int i = 0; i < depth; i++) {
      activity[i + 1] = new float[layers.get(i).outputs()][Batch.SIZE];
    }
    int rank = activity[depth].length / cells;
    coordinates = new float[cells][][];
    Arrays.setAll(coordinates, c -> Arrays.copyOfRange(activity[depth], c * rank, (c + 1) * rank));
  }

  public static DenseCore restore(State state, int inputs, int cells) {
    Window window = Window.restore(state, inputs);
    List<Layer> layers = Layer.restoreHidden(state, window.size());
    int width = layers.isEmpty() ? window.size() : layers.get(layers.size() - 1).outputs();
    Layer readout = Layer.restore(state, "readout", width);
    State.require(
        readout.outputs() % cells == 0, "the readout does not have equal rows for each cell");
    layers.add(readout);
    return new DenseCore(window, layers, cells);
  }

  @Override
  public float[][][] forward(float[][] series, Batch batch) {
    window.gather(series, batch, activity[0]);
    for (int i = 0; i < layers.size(); i++) {
      float[][] outputs = activity[i + 1];
      products.times(layers.get(i).weights().values(), activity[i], outputs);
      for (int unit = 0; unit < outputs.length; unit++) {
        FloatLoops.add(outputs[unit], layers.get(i).biases().values()[0][unit]);
        if (i < hiddenSlopes.length) {
          Rectifier.apply(outputs[unit], Rectifier.value(0));
        }
      }
    }
    return coordinates;
  }

  @Override
  public void backward(float[][] series, Batch batch, float[][][] slopes) {
    float[][] above = Arrays.stream(slopes).flatMap(Arrays::stream).toArray(float[][]::new);
    for (int i = layers.size() - 1; i >= 0; i--) {
      Layer layer = layers.get(i);
      products.addTimesTransposed(above, activity[i], layer.weights().gradient());
      for (int unit = 0; unit < above.length; unit++) {
        layer.biases().gradient()[0][unit] += FloatLoops.sum(above[unit]);
      }
      if (i > 0) {
        above = throughLayer(i, above);
      }
    }
  }

  /** From the derivatives by a layer's sums to those by the sums of the hidden layer below. */
  private float[][] throughLayer(int i, float[][] above) {
    products.transposedTimes(layers.get(i).weights().values(), above, hiddenSlopes[i - 1]);
    for (int unit = 0; unit < activity[i].length; unit++) {
      Rectifier.backward(activity[i][unit], Rectifier.value(0), hiddenSlopes[i - 1][unit]);
    }
    return activity[i];
  }

  @Override
  public void backwardToWindow(float[][][] slopes, float[][] into) {
    float[][] above = Arrays.stream(slopes).flatMap(Arrays::stream).toArray(float[][]::new);
    for (int i = layers.size() - 1; i > 0; i--) {
      above = throughLayer(i, above);
    }
    products.transposedTimes(layers.get(0).weights().values(), above, into);
  }

  @Override
  public Window window() {
    return window;
  }

  @Override
  public Core only(int cell) {
    List<Layer> own = new ArrayList<>(layers);
    Layer readout = own.remove(own.size() - 1);
    int first = cell * rank();
    own.add(
        Layer.readout(
            readout.weights().rows(first, rank()),
            Arrays.copyOfRange(readout.biases().values()[0], first, first + rank())));
    return new DenseCore(window, own, 1);
  }

  @Override
  public int cells() {
    return coordinates.length;
  }

  @Override
  public int rank() {
    return coordinates[0].length;
  }

  @Override
  public State addTo(State state) {
    State all = window.addTo(state);
    for (Layer layer : layers) {
      all = layer.biases().addTo(layer.weights().addTo(all));
    }
    return all;
  }
}
