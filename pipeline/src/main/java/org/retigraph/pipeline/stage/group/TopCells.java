package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.plugin.AbstractProvider;

/** The most informative cells (Equation 87), each on its own. */
public final class TopCells extends AbstractProvider implements Grouping {
  public TopCells() {
    super("top", "top:N is whether each of the N most informative cells fired");
  }

  @Override
  public void checkArgument(String argument) {
    TargetSpec.requireCount(argument, "top:5");
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    int count = Math.min(spikes.cells(), Integer.parseInt(request.argument()));
    return Target.numbered(
        "top",
        Target.Kind.CHOSEN,
        count,
        seen ->
            Arrays.stream(Information.ranked(spikes, seen))
                .limit(count)
                .mapToObj(spikes::anyOf)
                .toList());
  }

  @Override
  public Optional<String> caveat(List<Response> chosen) {
    return Reliability.caveat(
        chosen.get(0).spikes(), chosen.stream().mapToInt(top -> top.cells()[0]).toArray());
  }
}
