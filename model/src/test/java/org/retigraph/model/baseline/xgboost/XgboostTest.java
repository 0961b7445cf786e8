package org.retigraph.model.baseline.xgboost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Optional;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.baseline.BaselineContract;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;

class XgboostTest extends BaselineContract<XgboostSettings> {
  @Override
  protected TrainerProvider<XgboostSettings> provider() {
    return new Xgboost.Provider();
  }

  @Override
  protected XgboostSettings fixed() {
    return new XgboostSettings(Optional.of(3), Optional.of(60), 0.1);
  }

  /** Thresholds are training values, so training vectors are the hard case. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void scoresAsXgboostDoes(boolean balanced) throws XGBoostError {
    Examples examples =
        new Examples(TRAINING.nodes(), TRAINING.labels(), balanced, Optional.empty());
    BoostingRun.Table table = BoostingRun.Table.of(examples);
    try (BoostingRun run = new BoostingRun(table, 5, 0.3, 0)) {
      assertThat(run.advanceTo(30).score(examples.nodes()))
          .containsExactly(
              Arrays.stream(run.booster().predict(table.matrix(), true))
                  .mapToDouble(logit -> Scores.ofLogit(logit[0]))
                  .toArray(),
              within(1e-5));
    } finally {
      table.matrix().dispose();
    }
  }

  @Test
  void refusesATreeThatLoops() {
    State state = fit(TRAINING).state();
    State looped = state.with("below", Rows.all(state.vector("below").length));
    assertThatThrownBy(() -> trainerWith(fixed()).restore(looped))
        .isInstanceOf(DataException.class);
  }
}
