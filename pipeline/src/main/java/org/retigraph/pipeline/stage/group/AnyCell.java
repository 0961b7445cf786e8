package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Rows;
import org.retigraph.model.plugin.AbstractProvider;

/** The thesis's target: whether some cell fired. */
public final class AnyCell extends AbstractProvider implements Grouping {
  public AnyCell() {
    super("any", "whether some cell fired");
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    return List.of(Target.fixed(name(), spikes.anyOf(cells(spikes))));
  }

  /**
   * One cell that a stimulus lacks would make all its frames unknown, so such cells are left out.
   */
  private static int[] cells(SpikeRaster spikes) {
    int[] throughout =
        Arrays.stream(Rows.all(spikes.cells())).filter(spikes::inEveryStimulus).toArray();
    return throughout.length > 0 ? throughout : Rows.all(spikes.cells());
  }

  @Override
  public Optional<String> caveat(List<Response> chosen) {
    Response firing = chosen.get(0);
    int lost = firing.spikes().cells() - firing.cells().length;
    return Optional.of(
            "'any' leaves out the cells that were not observed in every stimulus: "
                + lost
                + " of "
                + firing.spikes().cells()
                + ".")
        .filter(unused -> lost > 0);
  }
}
