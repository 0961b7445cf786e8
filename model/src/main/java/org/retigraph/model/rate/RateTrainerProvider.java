package org.retigraph.model.rate;

import java.util.Map;
import org.retigraph.model.plugin.ModelProvider;

/** A kind of model of firing rates. */
public interface RateTrainerProvider<S extends Record> extends ModelProvider<S> {
  RateTrainer create(S settings);

  /** It looks back and finds its own resolution, so it wants single frames as they are. */
  @Override
  default Map<String, String> featureDefaults() {
    return Map.of("extractor", "pixels", "pixels.window", "1", "pixels.size", "512");
  }

  /** It does so once it has binned them, for which it needs their layout. */
  @Override
  default boolean standardises() {
    return true;
  }
}
