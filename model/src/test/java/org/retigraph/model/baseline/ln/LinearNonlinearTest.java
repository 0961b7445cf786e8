package org.retigraph.model.baseline.ln;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.baseline.linear.LinearContract;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;

class LinearNonlinearTest extends LinearContract {
  @Override
  protected TrainerProvider<PenaltySettings> provider() {
    return new LinearNonlinear.Provider();
  }

  @Test
  void aStrongPenaltyLeavesThePlainSpikeTriggeredAverage() {
    Trainer trainer = trainerWith(new PenaltySettings(Optional.of(1e9)));
    Model model = Tuning.train(trainer, TRAINING, Splitter.stratified(0), 0).fit().model();
    assertThat(unit(model.directions().orElseThrow().data))
        .containsExactly(unit(weightedSum(TRAINING, TRAINING.labels()::share)), within(1e-8));
  }

  @Test
  void theNonlinearityFollowsARectifier() {
    double[] drives = IntStream.range(0, 1000).mapToDouble(i -> i / 500.0 - 1).toArray();
    double[] firing = Arrays.stream(drives).map(drive -> Math.max(0, drive)).toArray();
    Nonlinearity fitted =
        Nonlinearity.fit(
            drives, new ClassWeights(firing, Arrays.stream(firing).map(p -> 1 - p).toArray()));
    assertThat(fitted.score(-0.7)).isCloseTo(-1, within(0.002));
    assertThat(fitted.score(0.25)).isCloseTo(-0.5, within(0.002));
    assertThat(fitted.score(0.8)).isCloseTo(0.6, within(0.002));
  }
}
