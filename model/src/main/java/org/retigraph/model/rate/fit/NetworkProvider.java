package org.retigraph.model.rate.fit;

import java.util.Locale;
import org.retigraph.model.plugin.AbstractProvider;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.RateTrainerProvider;

/** Provides the networks. They share their settings, so that they are compared alike. */
public abstract class NetworkProvider extends AbstractProvider
    implements RateTrainerProvider<RateSettings> {
  private final Kind kind;

  private NetworkProvider(Kind kind, String description) {
    super(kind.name().toLowerCase(Locale.ROOT), description);
    this.kind = kind;
  }

  /** Provides {@code anchor}. */
  public static final class Anchor extends NetworkProvider {
    public Anchor() {
      super(
          Kind.ANCHOR,
          "firing rates: filters that all cells share, then each cell's vote of learned reference"
              + " stimuli (anchors)");
    }
  }

  /** Provides {@code cnn}. */
  public static final class Cnn extends NetworkProvider {
    public Cnn() {
      super(Kind.CNN, "firing rates: the shared filters of anchor, with a softplus for the graph");
    }
  }

  /** Provides {@code glm}. */
  public static final class Glm extends NetworkProvider {
    public Glm() {
      super(Kind.GLM, "firing rates: a Poisson model with one linear filter for each cell");
    }
  }

  @Override
  public String group() {
    return RateSettings.GROUP;
  }

  @Override
  public int version() {
    return 6;
  }

  @Override
  public RateSettings defaults() {
    return RateSettings.DEFAULT;
  }

  @Override
  public RateTrainer create(RateSettings settings) {
    return new NetworkTrainer(kind, settings);
  }
}
