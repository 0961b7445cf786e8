package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.Optional;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.network.AnchorGraph;
import org.retigraph.model.rate.network.Core;
import org.retigraph.model.rate.network.Head;
import org.retigraph.model.rate.probe.CellModel;

/**
 * One cell of a {@link NetworkModel}: its share of the network's rate, and the rest of its mean.
 */
final class NetworkCell implements CellModel {
  private final Core core;
  private final Head head;
  private final float share;
  private final float rest;

  /** Takes a core and a head of this cell alone. */
  NetworkCell(Core core, Head head, double share, double meanRate) {
    this.core = core;
    this.head = head;
    this.share = (float) share;
    rest = (float) ((1 - share) * meanRate);
  }

  @Override
  public Window window() {
    return core.window();
  }

  @Override
  public float[] respond(float[][] series, Batch batch, float[][] slopes) {
    float[][] coordinates = core.forward(series, batch)[0];
    float[] rates = new float[Batch.SIZE];
    head.forward(0, coordinates, rates);
    float[] rateSlopes = new float[Batch.SIZE];
    Arrays.fill(rateSlopes, share);
    float[][][] coordinateSlopes = new float[1][core.rank()][Batch.SIZE];
    head.backward(0, coordinates, rates, rateSlopes, coordinateSlopes[0]);
    core.backwardToWindow(coordinateSlopes, slopes);
    FloatLoops.scale(rates, share);
    FloatLoops.add(rates, rest);
    return rates;
  }

  @Override
  public Optional<Graph> graph(float[][] series, int[] positions) {
    if (!(head instanceof AnchorGraph anchors)) {
      return Optional.empty();
    }
    int rank = core.rank();
    float[][] frames = new float[rank][positions.length];
    int first = 0;
    for (Batch batch : Batch.inOrder(positions)) {
      float[][] coordinates = core.forward(series, batch)[0];
      for (int r = 0; r < rank; r++) {
        System.arraycopy(coordinates[r], 0, frames[r], first, batch.size());
      }
      first += batch.size();
    }
    float[] logRates = anchors.logRates().values()[0];
    float[] rates = new float[logRates.length];
    float[][] places = new float[rates.length][];
    for (int a = 0; a < rates.length; a++) {
      rates[a] = share * (float) Math.exp(logRates[a]) + rest;
      places[a] = Arrays.copyOfRange(anchors.places().values()[0], a * rank, (a + 1) * rank);
    }
    return Optional.of(new Graph(places, rates, frames));
  }
}
