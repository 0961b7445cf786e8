package org.retigraph.model.baseline.mlp;

import ai.djl.ndarray.NDManager;
import java.util.List;
import java.util.SplittableRandom;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.baseline.StagedFits;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Blas;

/** A perceptron with one hidden layer, trained by DJL on PyTorch. */
public record Mlp(MlpSettings settings) implements Trainer {
  private StagedFits.Grid<Double> grid() {
    return new StagedFits.Grid<>(
        "decay",
        settings.decay().map(List::of).orElse(List.of(0.3, 0.1, 0.03, 0.003)),
        "steps",
        settings.steps().map(List::of).orElse(List.of(4, 8, 16, 32, 64, 128, 256, 512)));
  }

  @Override
  public void loadLibraries() {
    Blas.load();
    TorchEngine.newManager().close();
  }

  @Override
  public List<String> candidates() {
    return grid().candidates();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    NDManager manager = TorchEngine.newManager();
    Batches batches = Batches.of(examples, manager, new SplittableRandom(seed).split());
    return new StagedFits<>(
        grid(),
        decay ->
            new PerceptronRun(
                manager.newSubManager(),
                batches,
                settings.hidden(),
                decay,
                new SplittableRandom(seed)),
        manager::close);
  }

  @Override
  public Model restore(State state) {
    return Perceptron.restore(state);
  }

  /** Provides {@code mlp}. */
  public static final class Provider extends BaselineProvider<MlpSettings> {
    public Provider() {
      super("mlp", "a neural network with one hidden layer (DJL)", MlpSettings.DEFAULT, Mlp::new);
    }
  }
}
