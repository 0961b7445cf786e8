package org.retigraph.pipeline.run;

import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.experiment.Design;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.protocol.ProtocolSettings;
import org.retigraph.pipeline.response.Response;
import org.retigraph.pipeline.response.Target;
import org.retigraph.pipeline.response.Targets;
import org.retigraph.pipeline.spikes.SpikeCounts;

/**
 * A stimulus and the response to it, frame by frame. The classes of images stand in for one cell.
 */
public record Recording(Stimulus stimulus, SpikeCounts spikes) {
  public Experiment experiment() {
    return stimulus.experiment();
  }

  /** Groups the spikes into the experiment's targets. */
  List<Target> targets() {
    Design design = experiment().design();
    Optional<Integer> repeat =
        design
            .protocol()
            .repeat(experiment().settings().get(ProtocolSettings.class), spikes.repeats());
    if (stimulus.stills().isEmpty()) {
      return Targets.of(design.target(), spikes, repeat);
    }
    return List.of(
        Target.fixed(
            "classes:" + experiment().inputs().classes().orElseThrow(),
            Response.anyOf(spikes, new int[] {0}, Optional.empty())));
  }
}
