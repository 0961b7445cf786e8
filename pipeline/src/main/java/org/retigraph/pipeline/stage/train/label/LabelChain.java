package org.retigraph.pipeline.stage.train.label;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingSummary;

/**
 * A model of one label with its transforms and settings. For each fold it balances the labels,
 * transforms the features, builds a graph and trains.
 */
public record LabelChain(
    String name,
    PopulationSettings population,
    Trainer trainer,
    TransformChain transforms,
    String fingerprint)
    implements ModelChain {

  /** Edges, their weights and the frames' coordinates under a metric of a few dozen rows. */
  private static final long BYTES_PER_FRAME = 1000;

  /** Each inner fold's scatters and their Cholesky factors, and the copies that solvers use. */
  private static final long SQUARE_MATRICES = 12;

  /**
   * What is made of the features alone, and so serves every target with the same training frames.
   *
   * @param vectors a view of the features, unless they are few
   * @param shared for the work that models do on these vectors
   */
  private record Features(TransformChain.Fitted transforms, Vectors vectors, SharedWork shared) {}

  @Override
  public Label fittedTo(Response target) {
    if (target instanceof Label label) {
      return label;
    }
    throw new InputException(
        "'"
            + name
            + "' cannot predict firing rates. Use --model anchor, cnn, glm or linear, or"
            + " --target each for whether each cell fired.");
  }

  /**
   * The response in the training frames becomes their labels, denoised if the user asks, and the
   * {@link Balancer} that {@code protocol.balance} names balances those.
   */
  @Override
  public LabelSet trainingSet(Job job) {
    TrainingLabels labels =
        TrainingLabels.of(fittedTo(job.response()), job.fold().train(), population);
    return new LabelSet(
        this, job, labels, labels.balanced(job.crossValidation().balancer(), job.seed()));
  }

  /**
   * Fits the transforms, tunes on inner folds, and then trains. A graph model joins its training
   * frames by the {@link EdgeRule} that {@code graph.edges} names. That happens in {@link
   * GraphTrainer}, because each inner fold needs a graph of its own.
   *
   * @param shared among fits of the same features and transforms
   */
  public TrainedModel train(
      Dataset data,
      TrainingLabels labels,
      SharedWork shared,
      Splitter inner,
      Tuning.Goal goal,
      long seed) {
    long start = System.nanoTime();
    int[] frames = labels.frames();
    Features features =
        shared.get(
            Features.class,
            IntBuffer.wrap(frames),
            () -> {
              TransformChain.Fitted fitted = transforms.fit(data.stimuli(), frames, data.units());
              return new Features(
                  fitted,
                  fitted.apply(data.stimuli()).select(frames).keptIfSmall(),
                  new SharedWork(shared.acrossFolds()));
            });
    Examples examples =
        new Examples(
            new Nodes(features.vectors(), Rows.pick(data.times(), frames)),
            labels.labels(),
            labels.weighClasses(),
            data.edges().map(edges -> edges.among(frames, data.times().length)),
            labels.related(),
            features.shared());
    Tuning.Tuned tuned = Tuning.train(trainer, examples, inner, goal, seed);
    double seconds = (System.nanoTime() - start) / 1e9;
    LabelPredictor predictor = new LabelPredictor(features.transforms(), tuned.fit().model());
    Optional<Loadings> loadings =
        predictor.loadings(
            () ->
                features.shared().get(Moments.class, "all", () -> Moments.of(features.vectors())));
    return new TrainedModel(
        predictor,
        new TrainingSummary(
            tuned.choice(),
            tuned.innerScore().orElse(Double.NaN),
            tuned.guessed(),
            tuned.fit().report(),
            loadings.map(Loadings::importance).orElse(new double[0]),
            new int[0],
            seconds));
  }

  @Override
  public LabelPredictor restore(List<State> states) {
    return new LabelPredictor(
        transforms.restore(states), Tuning.restore(trainer, states.get(states.size() - 1)));
  }

  @Override
  public long bytes(long frames, long width, long outputs) {
    long lagged = width * (transforms.reach() + 1);
    return BYTES_PER_FRAME * frames
        + SQUARE_MATRICES * Double.BYTES * lagged * Math.min(lagged, frames);
  }
}
