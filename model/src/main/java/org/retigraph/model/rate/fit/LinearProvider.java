package org.retigraph.model.rate.fit;

import org.retigraph.model.plugin.AbstractProvider;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.RateTrainerProvider;

/** Provides {@code linear}. It shares the networks' settings, so that they are compared alike. */
public final class LinearProvider extends AbstractProvider
    implements RateTrainerProvider<RateSettings> {
  public LinearProvider() {
    super(
        "linear",
        "firing rates: ridge regression of all cells' counts, for few images or a short movie");
  }

  @Override
  public String group() {
    return RateSettings.GROUP;
  }

  @Override
  public RateSettings defaults() {
    return RateSettings.DEFAULT;
  }

  @Override
  public RateTrainer create(RateSettings settings) {
    return new LinearTrainer(settings);
  }
}
