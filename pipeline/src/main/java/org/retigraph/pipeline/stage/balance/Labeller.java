package org.retigraph.pipeline.stage.balance;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;
import org.retigraph.pipeline.stage.group.Firing;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/** Turns a response into training labels, looking at the training frames alone. */
public record Labeller(PopulationSettings settings) {
  /** A cell with less say than this in another's metric is left out. */
  private static final double LEAST_INFLUENCE = 0.02;

  /** The labels of some ascending frames, in all of which the response was observed. */
  public TrainingLabels label(Response response, int[] frames) {
    Labels recorded = response.labels(frames);
    if (!(response instanceof Firing firing) || !recorded.vary()) {
      return TrainingLabels.of(frames, recorded);
    }
    return new TrainingLabels(
        frames,
        settings.denoise() ? new Labels(Denoising.of(firing, frames)) : recorded,
        false,
        settings.share() > 0 && firing.cells().length == 1 ? related(firing, frames) : List.of());
  }

  /** The neighbours on the cell graph that were observed in all of the same frames. */
  private List<Related> related(Firing own, int[] frames) {
    SpikeRaster spikes = own.spikes();
    double[] influence = spikes.graph(frames).influence(own.cells()[0], settings.share());
    return IntStream.range(0, influence.length)
        .filter(cell -> cell != own.cells()[0] && influence[cell] >= LEAST_INFLUENCE)
        .filter(cell -> spikes.anyOf(cell).observed(frames).length == frames.length)
        .mapToObj(cell -> new Related(spikes.anyOf(cell).labels(frames), influence[cell]))
        .toList();
  }
}
