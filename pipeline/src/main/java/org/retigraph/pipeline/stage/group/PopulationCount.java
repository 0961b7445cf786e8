package org.retigraph.pipeline.stage.group;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.model.plugin.AbstractProvider;

/** How many cells fired, and then the principal components of which ones did. */
public final class PopulationCount extends AbstractProvider implements Grouping {
  public PopulationCount() {
    super("count", "how many cells fired, and which");
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    WeightedCount all = spikes.weighted(Vectors.ones(spikes.cells()));
    List<Target> targets = new ArrayList<>(List.of(Target.fixed(name(), all)));
    int count = Math.min(spikes.cells(), request.settings().components());
    if (spikes.cells() > 1 && count > 0) {
      Vectors pattern = PopulationPattern.of(spikes).byFrame();
      targets.addAll(
          Target.numbered(
              "component",
              Target.Kind.COMPONENT,
              count,
              seen -> components(spikes, pattern.select(all.observed(seen)), count)));
    }
    return targets;
  }

  /** Components that the frames do not have are 0 throughout. */
  private static List<WeightedCount> components(SpikeRaster spikes, Vectors pattern, int count) {
    DMatrixRMaj axes =
        pattern.count() > 0 ? PrincipalAxes.of(pattern, count).axes() : new DMatrixRMaj(0, 0);
    return IntStream.range(0, count)
        .mapToObj(
            k ->
                spikes.weighted(k < axes.numRows ? Dense.row(axes, k) : new double[spikes.cells()]))
        .toList();
  }
}
