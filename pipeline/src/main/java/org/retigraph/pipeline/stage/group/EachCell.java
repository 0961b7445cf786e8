package org.retigraph.pipeline.stage.group;

import java.util.List;
import java.util.stream.IntStream;

/** Each cell on its own. */
public record EachCell() implements Grouping {
  @Override
  public String name() {
    return "each";
  }

  @Override
  public String description() {
    return "for each cell, whether it fired";
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    return IntStream.range(0, spikes.cells())
        .mapToObj(cell -> Target.fixed("cells:" + spikes.ids().get(cell), spikes.anyOf(cell)))
        .toList();
  }
}
