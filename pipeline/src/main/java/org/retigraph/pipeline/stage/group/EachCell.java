package org.retigraph.pipeline.stage.group;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.plugin.AbstractProvider;

/** Each cell on its own. */
public final class EachCell extends AbstractProvider implements Grouping {
  public EachCell() {
    super("each", "for each cell, whether it fired");
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    return IntStream.range(0, spikes.cells())
        .mapToObj(cell -> Target.fixed("cells:" + spikes.ids().get(cell), spikes.anyOf(cell)))
        .toList();
  }
}
