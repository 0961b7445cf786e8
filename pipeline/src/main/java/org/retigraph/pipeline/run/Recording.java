package org.retigraph.pipeline.run;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.Response;

/**
 * A stimulus and the response to it, frame by frame. The classes of images stand in for one cell.
 */
public record Recording(Stimulus stimulus, SpikeCounts spikes) {
  public Experiment experiment() {
    return stimulus.experiment();
  }

  /** The ids of the cells that make a response, with spaces between, or "all". */
  public String cellsOf(Response response) {
    return response.cells().length == spikes.cells().size()
        ? "all"
        : Arrays.stream(response.cells())
            .mapToObj(spikes.cells()::get)
            .collect(Collectors.joining(" "));
  }
}
