package org.retigraph.pipeline.saved.learned;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.network.HiddenUnits;

/**
 * What a model's cells share, made ready for the features of one movie. Immutable.
 *
 * @param binning turns a frame's features into its inputs
 * @param lookback the earlier frames whose inputs a vector depends on
 * @param vector that of the newest frame, from the inputs by lag
 */
record Filters(
    Binning binning, int lookback, Layout layout, Function<List<float[]>, float[]> vector) {
  /**
   * The shared layers of a model that sees the whole frame at once, as for a full-field flicker.
   */
  static Filters ofLayers(SourceModel source, List<Feature> features, FrameSize size) {
    if (!names(features).equals(names(source.features()))) {
      throw source.refusal(
          "has filters that span its whole frame, and frames of "
              + size
              + " pixels do not give the features that they take. Scale or crop the movie to the"
              + " size that it was trained on.");
    }
    HiddenUnits units = new HiddenUnits(source.state());
    Feature.Region whole = Feature.Region.ofGrid(size, new FrameSize(1, 1), 0, 0);
    List<Feature> outputs =
        IntStream.range(0, units.count())
            .mapToObj(
                k ->
                    Feature.named("filter" + k)
                        .withChannel("filter" + k)
                        .withLag(units.peakLag(k))
                        .withRegion(whole))
            .toList();
    return new Filters(
        Binning.restore(source.state()), units.lookback(), new Layout(outputs), units::apply);
  }

  private static List<String> names(List<Feature> features) {
    return features.stream().map(Feature::name).toList();
  }
}
