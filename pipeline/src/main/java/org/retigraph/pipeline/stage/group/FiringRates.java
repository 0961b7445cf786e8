package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.retigraph.model.data.Rows;
import org.retigraph.model.plugin.AbstractProvider;
import org.retigraph.pipeline.util.settings.Names;

/** Each cell's spike count in each frame: of all cells, or of those that the user lists. */
public final class FiringRates extends AbstractProvider implements Grouping {
  public FiringRates() {
    super("rates", "each cell's spike count in each frame; rates:3,7 for only these cells");
  }

  @Override
  public Map<String, String> defaults() {
    return Map.of("model", "anchor", "movie.colour", "keep", "protocol.folds", "5");
  }

  @Override
  public void checkArgument(String argument) {
    if (!argument.isEmpty()) {
      Names.parse(argument);
    }
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    return List.of(Target.fixed(name(), spikes.rates(cells(spikes, request))));
  }

  /** The positions of the cells that are listed, or of all. */
  static int[] cells(SpikeRaster spikes, Request request) {
    return request.argument().isEmpty()
        ? Rows.all(spikes.cells())
        : Arrays.stream(spikes.positions(Names.parse(request.argument()))).distinct().toArray();
  }
}
