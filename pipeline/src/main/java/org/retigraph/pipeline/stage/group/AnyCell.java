package org.retigraph.pipeline.stage.group;

import java.util.List;
import org.retigraph.model.data.Rows;

/** The thesis's target: whether some cell fired. */
public record AnyCell() implements Grouping {
  @Override
  public String name() {
    return "any";
  }

  @Override
  public String description() {
    return "whether some cell fired";
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    return List.of(Target.fixed(name(), spikes.anyOf(Rows.all(spikes.cells()))));
  }
}
