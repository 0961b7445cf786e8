package org.retigraph.model.rate.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.Window;

/** What cells share gives the same for one frame as it does in training, for a batch. */
class SingleFrameTest {
  private static final int WIDTH = 5;
  private static final int PLACES = 3 * WIDTH;
  private static final int CHANNELS = 2;
  private static final int INPUTS = PLACES * CHANNELS;
  private static final int NOW = 9;
  private static final LagBins LAGS = new LagBins(new int[] {0, 1, 3, 6});
  private static final Batch BATCH = Batch.inOrder(new int[] {NOW}).get(0);
  private static final State BINNING =
      new Binning(Rows.all(INPUTS), new double[INPUTS], new double[INPUTS]).addTo(State.EMPTY);

  private final SplittableRandom random = new SplittableRandom(0);
  private final float[][] series = noise(INPUTS, NOW + 1);

  private float[][] noise(int rows, int columns) {
    return Recording.noise(rows, columns, random);
  }

  @Test
  void filterMapsAreTheSharedFiltersOutputs() {
    Lattice lattice =
        new Lattice(
            IntStream.range(0, PLACES).map(p -> p / WIDTH).toArray(),
            IntStream.range(0, PLACES).map(p -> p % WIDTH).toArray());
    SharedFilters filters =
        new SharedFilters(
            lattice,
            LAGS,
            new SharedFilters.Weights(
                noise(3, LAGS.count() * CHANNELS), noise(3, 9), noise(1, 3)[0]),
            Rows.all(PLACES));
    FilterMaps maps = new FilterMaps(filters.addTo(BINNING));
    float[][] inputs = new float[(maps.lookback() + 1) * CHANNELS][PLACES];
    for (int j = 0; j < inputs.length; j++) {
      for (int place = 0; place < PLACES; place++) {
        inputs[j][place] = series[place * CHANNELS + j % CHANNELS][NOW - j / CHANNELS];
      }
    }
    filters.begin();
    filters.advanceTo(PLACES - 1, series, BATCH);
    for (int k = 0; k < maps.count(); k++) {
      float[] map = maps.apply(k, inputs, WIDTH);
      for (int place = 0; place < PLACES; place++) {
        assertThat(map[place]).isCloseTo(filters.outputs()[place][k][0], within(1e-4f));
      }
    }
  }

  @Test
  void hiddenUnitsAreWhatTheReadoutReads() {
    DenseCore core =
        new DenseCore(
            new Window(LAGS, new int[] {3, 3, 9, 20}, new int[] {0, 2, 1, 2}),
            List.of(
                DenseCore.Layer.hidden(0, noise(3, 4), noise(1, 3)[0]),
                DenseCore.Layer.hidden(1, noise(2, 3), noise(1, 2)[0]),
                DenseCore.Layer.readout(new float[][] {{1, 0}, {0, 1}}, new float[2])),
            1);
    List<float[]> inputs = new ArrayList<>();
    for (int lag = 0; lag <= LAGS.lookback(); lag++) {
      inputs.add(new float[INPUTS]);
      for (int input = 0; input < INPUTS; input++) {
        inputs.get(lag)[input] = series[input][NOW - lag];
      }
    }
    float[][] read = core.forward(series, BATCH)[0];
    assertThat(new HiddenUnits(core.addTo(BINNING)).apply(inputs))
        .containsExactly(new float[] {read[0][0], read[1][0]}, within(1e-4f));
  }
}
