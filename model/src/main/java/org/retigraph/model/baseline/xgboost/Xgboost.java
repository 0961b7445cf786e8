package org.retigraph.model.baseline.xgboost;

import java.util.List;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.baseline.StagedFits;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Blas;

/** Gradient-boosted trees on the weighted cross-entropy, trained by XGBoost. */
public record Xgboost(XgboostSettings settings) implements Trainer {
  private StagedFits.Grid<Integer> grid() {
    return new StagedFits.Grid<>(
        "depth",
        settings.depth().map(List::of).orElse(List.of(1, 3, 5)),
        "rounds",
        settings.rounds().map(List::of).orElse(List.of(12, 25, 50, 100, 200, 400)));
  }

  @Override
  public void loadLibraries() {
    Blas.load();
    XgboostEngine.start();
  }

  @Override
  public List<String> candidates() {
    return grid().candidates();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    BoostingRun.Table table = BoostingRun.Table.of(examples);
    return new StagedFits<>(
        grid(),
        depth -> new BoostingRun(table, depth, settings.learningRate(), seed),
        table.matrix()::dispose);
  }

  @Override
  public Model restore(State state) {
    return Forest.restore(state);
  }

  /** Provides {@code xgboost}. */
  public static final class Provider extends BaselineProvider<XgboostSettings> {
    public Provider() {
      super("xgboost", "gradient-boosted trees (XGBoost)", XgboostSettings.DEFAULT, Xgboost::new);
    }
  }
}
