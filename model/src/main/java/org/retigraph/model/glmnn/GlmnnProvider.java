package org.retigraph.model.glmnn;

import java.util.Locale;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.metric.GraphTrainer;
import org.retigraph.model.plugin.AbstractProvider;

/** Provides the graph model with {@link Glmnn} as its learner, once for each method. */
public abstract class GlmnnProvider extends AbstractProvider
    implements TrainerProvider<GlmnnSettings> {
  private final Glmnn.Method method;

  private GlmnnProvider(Glmnn.Method method, String description) {
    super("glmnn-" + method.name().toLowerCase(Locale.ROOT), description);
    this.method = method;
  }

  @Override
  public String group() {
    return "glmnn";
  }

  @Override
  public GlmnnSettings defaults() {
    return GlmnnSettings.DEFAULT;
  }

  @Override
  public Trainer create(GlmnnSettings settings, GraphSettings graph) {
    return new GraphTrainer(new Glmnn(method, settings, graph.dt()), graph);
  }

  /** Provides {@code glmnn-sdp}. */
  public static final class Sdp extends GlmnnProvider {
    public Sdp() {
      super(
          Glmnn.Method.SDP,
          "similarity graph; its metric puts a margin between labels (Equation 68)");
    }
  }

  /** Provides {@code glmnn-gdpa}. */
  public static final class Gdpa extends GlmnnProvider {
    public Gdpa() {
      super(Glmnn.Method.GDPA, "glmnn by linear programs, for a few features (Equation 75)");
    }
  }
}
