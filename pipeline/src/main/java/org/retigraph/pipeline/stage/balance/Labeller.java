package org.retigraph.pipeline.stage.balance;

import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/** Makes lessons from responses, looking at the training frames alone. */
public record Labeller(SpikeRaster population, PopulationSettings settings) {
  /** A cell with less say than this in another's metric is left out. */
  private static final double LEAST_INFLUENCE = 0.02;

  public TrainingLabels teach(Response response, int[] frames) {
    if (!(response instanceof Response.Firing firing)) {
      return TrainingLabels.of(response.labels(frames));
    }
    Labels labels =
        settings.denoise() ? new Labels(Denoising.of(firing, frames)) : firing.labels(frames);
    if (settings.share() == 0 || firing.cells().length != 1) {
      return TrainingLabels.of(labels);
    }
    int own = firing.cells()[0];
    double[] influence = population.graph(frames).influence(own, settings.share());
    return new TrainingLabels(
        labels,
        IntStream.range(0, influence.length)
            .filter(cell -> cell != own && influence[cell] >= LEAST_INFLUENCE)
            .mapToObj(cell -> new Related(population.anyOf(cell).labels(frames), influence[cell]))
            .toList());
  }
}
