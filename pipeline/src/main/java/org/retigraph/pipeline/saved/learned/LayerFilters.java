package org.retigraph.pipeline.saved.learned;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.network.HiddenUnits;

/** The shared layers of a model that sees the whole frame at once, as for a full-field flicker. */
final class LayerFilters implements Filters {
  private final HiddenUnits units;
  private final Binning binning;
  private final Layout layout;

  LayerFilters(SourceModel source, List<Feature> features, FrameSize size) {
    if (!names(features).equals(names(source.features()))) {
      throw source.refusal(
          "has filters that span its whole frame, and frames of "
              + size
              + " pixels do not give the features that they take. Scale or crop the movie to the"
              + " size that it was trained on.");
    }
    units = new HiddenUnits(source.state());
    binning = Binning.restore(source.state());
    Feature.Region whole = Feature.Region.ofGrid(size, new FrameSize(1, 1), 0, 0);
    layout =
        new Layout(
            IntStream.range(0, units.count())
                .mapToObj(
                    k ->
                        Feature.named("filter" + k)
                            .withChannel("filter" + k)
                            .withLag(units.peakLag(k))
                            .withRegion(whole))
                .toList());
  }

  private static List<String> names(List<Feature> features) {
    return features.stream().map(Feature::name).toList();
  }

  @Override
  public Binning binning() {
    return binning;
  }

  @Override
  public int lookback() {
    return units.lookback();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public float[] apply(List<float[]> inputs) {
    return units.apply(inputs);
  }
}
