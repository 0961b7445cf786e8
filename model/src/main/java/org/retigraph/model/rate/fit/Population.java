package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Projection;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.network.AnchorGraph;
import org.retigraph.model.rate.network.Core;
import org.retigraph.model.rate.network.DenseCore;
import org.retigraph.model.rate.network.Head;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.rate.network.Softplus;
import org.retigraph.model.rate.network.SubunitCore;

/**
 * A fitted network with its cells' own filters. For one thread.
 *
 * @param own by cell
 * @param lags those of the own filters, which begin with the core's
 * @param rest the core's coordinates under a blank stimulus, by cell and row of B
 */
record Population(Core core, Head head, List<OwnFilters> own, LagBins lags, float[][] rest) {

  /**
   * Own filters are projected for this many cells at once, which bounds the memory for many cells.
   */
  private static final int CELLS_AT_ONCE = 64;

  static Population restore(State state, Kind kind, int inputs, int cells) {
    Core core =
        SubunitCore.isIn(state)
            ? SubunitCore.restore(state, inputs, cells)
            : DenseCore.restore(state, inputs, cells);
    Past past = Past.restore(state);
    LagBins lags = LagBins.restore(state).extendedTo(past.most());
    return new Population(
        core,
        kind == Kind.ANCHOR ? AnchorGraph.restore(state, core) : Softplus.restore(state, core),
        OwnFilters.restore(state, core, inputs, past, lags),
        lags,
        Network.atRest(core, inputs));
  }

  /** One cell's, which shares these weights and nothing else. */
  Population only(int cell) {
    return new Population(
        core.only(cell), head.only(cell), List.of(own.get(cell)), lags, new float[][] {rest[cell]});
  }

  /** The expected spikes in one trial, by cell and then by index in {@code positions}. */
  float[][] rates(float[][] series, int[] positions, Projection projection) {
    float[][][] coordinates = coordinates(series, positions, projection);
    float[][] rates = new float[own.size()][positions.length];
    float[][] some = new float[core.rank()][Batch.SIZE];
    float[] found = new float[Batch.SIZE];
    int first = 0;
    for (Batch batch : Batch.inOrder(Rows.all(positions.length))) {
      for (int cell = 0; cell < rates.length; cell++) {
        for (int r = 0; r < some.length; r++) {
          batch.gather(coordinates[cell][r], 0, some[r]);
        }
        head.forward(cell, some, found);
        System.arraycopy(found, 0, rates[cell], first, batch.size());
      }
      first += batch.size();
    }
    return rates;
  }

  /** Scales each cell's rate to expect its spikes, which validation's choices do not see to. */
  void calibrate(float[][] series, Responses responses, int[] positions) {
    float[][] rates = rates(series, positions, new Projection());
    for (int cell = 0; cell < rates.length; cell++) {
      float[] trials = CellFrames.pick(responses.trials()[cell], positions);
      double expected = FloatLoops.dot(rates[cell], trials);
      head.scale(cell, expected > 0 ? responses.spikes(cell, positions) / expected : 1);
    }
  }

  /** What the head takes: by cell, row of B and index in {@code positions}. */
  float[][][] coordinates(float[][] series, int[] positions, Projection projection) {
    float[][][] coordinates =
        own.stream().anyMatch(OwnFilters::usesCore)
            ? Network.coordinates(core, series, positions)
            : new float[own.size()][core.rank()][positions.length];
    float[][] seen = {};
    int first = 0;
    for (int cell = 0; cell < coordinates.length; cell++) {
      if (cell % CELLS_AT_ONCE == 0) {
        Stream<OwnFilters> group = own.stream().skip(cell).limit(CELLS_AT_ONCE);
        seen =
            projection.of(
                group.map(OwnFilters::maps).flatMap(Arrays::stream).toArray(float[][]::new),
                series);
        first = 0;
      }
      OwnFilters filters = own.get(cell);
      if (!filters.isEmpty()) {
        float[][] its = Arrays.copyOfRange(seen, first, first + filters.terms().size());
        float[][] inputs = filters.inputs(coordinates[cell], rest[cell], its, lags, positions);
        coordinates[cell] =
            Network.coordinates(filters.rows(rest[cell]), inputs, Rows.all(positions.length))[0];
        first += its.length;
      }
    }
    return coordinates;
  }
}
