package org.retigraph.model.rate.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.network.DenseCore.Layer;

/** Compares the rates and every gradient with those of {@link PlainNetwork}. */
class NetworkTest {
  private static final int CELLS = 2;
  private static final int FILTERS = 3;
  private static final int CHANNELS = 2;
  private static final int PLACES = 14;
  private static final int LENGTH = 50;
  private static final LagBins LAGS = new LagBins(new int[] {0, 1, 4});

  /** Two runs, which fill only part of a batch. */
  private static final int[] POSITIONS =
      IntStream.range(3, LENGTH).filter(at -> at < 15 || at > 40).toArray();

  private final SplittableRandom random = new SplittableRandom(4);
  private final float[][] series = Recording.noise(PLACES * CHANNELS, LENGTH, random);
  private final List<Parameter> parameters = new ArrayList<>();

  private float[][] weights(int rows, int columns) {
    float[][] values = Recording.noise(rows, columns, random);
    Arrays.stream(values).forEach(row -> FloatLoops.scale(row, 0.5f));
    return values;
  }

  /** On a grid of 3 x 5 that lacks a corner, with masks that overlap and leave places out. */
  private Core subunits(boolean rectified, int rank) {
    Lattice lattice =
        new Lattice(
            IntStream.range(0, PLACES).map(p -> p / 5).toArray(),
            IntStream.range(0, PLACES).map(p -> p % 5).toArray());
    SubunitCore core =
        new SubunitCore(
            lattice,
            LAGS,
            new SharedFilters.Weights(
                weights(FILTERS, LAGS.count() * CHANNELS),
                weights(FILTERS, 9),
                weights(1, rectified ? FILTERS : 0)[0]),
            new SubunitCore.Weights(
                new int[][] {{7, 0, 13}, {8, 7}},
                new float[][] {weights(1, 3)[0], weights(1, 2)[0]},
                weights(CELLS * rank, FILTERS),
                weights(1, CELLS * rank)[0]));
    SharedFilters filters = core.filters();
    parameters.addAll(List.of(filters.courses(), filters.kernels(), filters.offsets()));
    parameters.addAll(List.of(core.masks(), core.readout(), core.biases()));
    return core;
  }

  private Core dense(int depth, int rank) {
    Window window = new Window(LAGS, new int[] {3, 3, 9, 20, 1}, new int[] {0, 1, 1, 0, 1});
    List<Layer> layers = new ArrayList<>();
    int width = window.size();
    for (int i = 0; i < depth; i++) {
      layers.add(Layer.hidden(i, weights(3 + i, width), weights(1, 3 + i)[0]));
      width = 3 + i;
    }
    layers.add(Layer.readout(weights(CELLS * rank, width), weights(1, CELLS * rank)[0]));
    layers.forEach(layer -> parameters.addAll(List.of(layer.weights(), layer.biases())));
    return new DenseCore(window, layers, CELLS);
  }

  private Head head(int rank) {
    if (rank == 1) {
      Softplus softplus = new Softplus(weights(CELLS, 2));
      parameters.add(softplus.shape());
      return softplus;
    }
    AnchorGraph graph =
        new AnchorGraph(weights(CELLS, 5 * rank), weights(CELLS, 5), weights(CELLS, rank + 1));
    parameters.addAll(List.of(graph.places(), graph.logRates(), graph.ramps()));
    return graph;
  }

  private Responses responses() {
    Responses responses = new Responses(new float[CELLS][LENGTH], new float[CELLS][LENGTH]);
    for (int i = 0; i < CELLS * LENGTH; i++) {
      int trials = random.nextInt(3);
      responses.trials()[i % CELLS][i / CELLS] = trials;
      responses.counts()[i % CELLS][i / CELLS] = Recording.poisson(trials, random);
    }
    return responses;
  }

  private double loss(State state, Responses responses) {
    double loss = 0;
    for (int cell = 0; cell < CELLS; cell++) {
      for (int at : POSITIONS) {
        double rate = new PlainNetwork(state, series, at).rate(cell, CELLS);
        loss += responses.trials()[cell][at] * rate - responses.counts()[cell][at] * Math.log(rate);
      }
    }
    return loss;
  }

  @ParameterizedTest
  @CsvSource({"rectified,3", "rectified,1", "linear,1", "free,2", "free,1", "hidden,3"})
  void agreesWithItsPlainTwin(String shape, int rank) {
    Core core =
        switch (shape) {
          case "rectified", "linear" -> subunits(shape.equals("rectified"), rank);
          default -> dense(shape.equals("hidden") ? 2 : 0, rank);
        };
    Network network = new Network(core, head(rank));
    State state = network.addTo(State.EMPTY);
    float[][] rates = network.rates(series, POSITIONS);
    for (int i = 0; i < CELLS * POSITIONS.length; i++) {
      double plain = new PlainNetwork(state, series, POSITIONS[i / CELLS]).rate(i % CELLS, CELLS);
      assertThat((double) rates[i % CELLS][i / CELLS]).isCloseTo(plain, within(1e-4));
    }
    Responses responses = responses();
    // Twice, to show that gradients add up and that nothing is left over from a batch.
    network.addGradient(series, responses, Batch.inOrder(POSITIONS).get(0));
    network.addGradient(series, responses, Batch.inOrder(POSITIONS).get(0));
    for (Parameter parameter : parameters) {
      for (int row = 0; row < parameter.values().length; row++) {
        for (int i = 0; i < parameter.values()[row].length; i++) {
          state.matrix(parameter.name()).add(row, i, 1e-6);
          double above = loss(state, responses);
          state.matrix(parameter.name()).add(row, i, -2e-6);
          double slope = (above - loss(state, responses)) / 2e-6;
          state.matrix(parameter.name()).add(row, i, 1e-6);
          assertThat(parameter.gradient()[row][i] / 2.0)
              .as("%s[%d][%d]", parameter.name(), row, i)
              .isCloseTo(slope, within(1e-3));
        }
      }
    }
  }
}
