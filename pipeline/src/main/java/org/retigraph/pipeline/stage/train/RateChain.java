package org.retigraph.pipeline.stage.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.stage.extract.FeatureInfo;

/**
 * A model of firing rates with its transforms and settings.
 *
 * @param hertz the frame rate, if it is known, which turns the look-back into frames
 */
public record RateChain(
    String name,
    RateTrainer trainer,
    TransformChain transforms,
    OptionalDouble hertz,
    String fingerprint)
    implements ModelChain {

  @Override
  public int reach() {
    return transforms.reach() + trainer.lookback(hertz);
  }

  /** Rebuilds a predictor from the states of the transforms, and last that of the model. */
  public RatePredictor restore(List<State> states) {
    return RatePredictor.restore(this, states);
  }

  /** Where each feature looks. Transforms may mix the features, so after one that is not known. */
  FeatureLayout layout(List<FeatureInfo> parts, int width) {
    if (!transforms.steps().isEmpty()) {
      return FeatureLayout.none(width);
    }
    Map<Channel, Integer> channels = new HashMap<>();
    List<FeatureLayout.Entry> entries = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      for (Feature feature : parts.get(part).layout().features()) {
        Optional<FeatureLayout.Place> place =
            Optional.ofNullable(feature.region())
                .map(region -> new FeatureLayout.Place(region.row(), region.column()));
        entries.add(
            new FeatureLayout.Entry(
                channels.computeIfAbsent(Channel.of(part, feature), unused -> channels.size()),
                place));
      }
    }
    return new FeatureLayout(entries);
  }

  /**
   * All that is known of a feature but its place. One that has no place is alone in its channel.
   */
  private record Channel(int part, Feature rest) {
    static Channel of(int part, Feature own) {
      String name = own.region() == null ? own.name() : "placed";
      return new Channel(
          part,
          new Feature(
              name, own.lag(), null, own.channel(), own.polarity(), own.direction(), own.cell()));
    }
  }
}
