package org.retigraph.pipeline.stage.group;

import java.util.List;
import java.util.Map;

/** The spike trains of all cells, or of those that the user lists. */
public record PopulationTrains() implements Grouping {
  public static final String NAME = "spike-trains";

  private static final FiringRates RATES = new FiringRates();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "each cell's spike times, with history and coupling; spike-trains:3,7 for only these";
  }

  @Override
  public Map<String, String> defaults() {
    return RATES.defaults();
  }

  @Override
  public List<String> settingGroups() {
    return List.of("trains");
  }

  @Override
  public void checkArgument(String argument) {
    RATES.checkArgument(argument);
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    return List.of(Target.fixed(NAME, spikes.trains(FiringRates.cells(spikes, request))));
  }
}
