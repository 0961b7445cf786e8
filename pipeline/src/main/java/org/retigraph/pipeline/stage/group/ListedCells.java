package org.retigraph.pipeline.stage.group;

import java.util.List;
import org.retigraph.model.plugin.AbstractProvider;
import org.retigraph.pipeline.util.settings.Names;

/** Whether one of the cells that the user lists fired. */
public final class ListedCells extends AbstractProvider implements Grouping {
  public ListedCells() {
    super("cells", "cells:3,7 is whether one of these cells fired");
  }

  @Override
  public void checkArgument(String argument) {
    if (argument.isEmpty()) {
      throw new IllegalArgumentException("it needs the cells' ids, as in cells:3,7");
    }
    Names.parse(argument);
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    Names ids = Names.parse(request.argument());
    return List.of(Target.fixed(name() + ":" + ids, spikes.anyOf(spikes.positions(ids))));
  }
}
