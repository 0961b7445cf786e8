package org.retigraph.model.baseline.mlp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.model.TestExamples;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.baseline.BaselineContract;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;

class MlpTest extends BaselineContract<MlpSettings> {
  @Override
  protected TrainerProvider<MlpSettings> provider() {
    return new Mlp.Provider();
  }

  @Override
  protected MlpSettings fixed() {
    return new MlpSettings(16, Optional.of(0.001), Optional.of(200));
  }

  @Test
  void scoresAsPyTorchDoes() {
    try (NDManager manager = TorchEngine.newManager()) {
      Batches batches = Batches.of(TRAINING, manager, new SplittableRandom(0));
      PerceptronRun run = new PerceptronRun(manager, batches, 7, 0.01, new SplittableRandom(1));
      double[] scores = run.advanceTo(40).score(QUERIES);
      NDArray features =
          manager
              .create(Floats.of(Moments.centred(QUERIES.vectors(), batches.origin())))
              .reshape(QUERIES.count(), -1)
              .mul(batches.scale());
      assertThat(scores)
          .containsExactly(
              Floats.widen(run.logits(features).div(2).tanh().toFloatArray()), within(1e-5));
    }
  }

  @Test
  void learnsWhatNoLinearModelCan() {
    Nodes nodes = TestExamples.threshold(400, 2, 0, 0).nodes();
    DMatrixRMaj features = nodes.vectors().toMatrix();
    double[] signsDiffer = new double[nodes.count()];
    Arrays.setAll(signsDiffer, i -> features.get(i, 0) * features.get(i, 1) < 0 ? 1 : 0);
    Examples examples = Examples.of(nodes, new Labels(signsDiffer));
    assertThat(TestExamples.balancedAccuracy(fit(examples).score(nodes), examples))
        .isGreaterThan(0.9);
  }
}
