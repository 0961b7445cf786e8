package org.retigraph.pipeline.stage.train;

import java.nio.IntBuffer;
import java.util.Optional;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.balance.TrainingLabels;

/**
 * A model of one label with its transforms and settings. It sees the labels of the training frames
 * and no others.
 */
public record TrainingChain(
    String name, Trainer trainer, TransformChain transforms, String fingerprint)
    implements ModelChain {

  /**
   * Transforms that were fitted to the training frames, and those frames after them.
   *
   * @param seconds the time that this took
   */
  public record Transformed(TransformChain.Fitted transforms, Examples examples, double seconds) {}

  /**
   * What is made of the features alone, and so serves every target with the same training frames.
   *
   * @param shared for the work that models do on these vectors
   */
  private record Features(TransformChain.Fitted transforms, Vectors vectors, SharedWork shared) {}

  /**
   * Fits the transforms. What they give is a view of the features, unless it is small.
   *
   * @param shared among fits of the same features and transforms
   */
  public Transformed transform(Dataset data, TrainingLabels labels, SharedWork shared) {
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
                  new SharedWork());
            });
    Examples examples =
        new Examples(
            new Nodes(features.vectors(), Rows.pick(data.times(), frames)),
            labels.labels(),
            labels.weighClasses(),
            data.edges().map(edges -> edges.among(frames, data.times().length)),
            labels.related(),
            features.shared());
    return new Transformed(features.transforms(), examples, (System.nanoTime() - start) / 1e9);
  }

  /** Tunes on inner folds, and then trains. A graph model builds a graph for each of those fits. */
  public TrainedModel train(Transformed input, Splitter inner, Tuning.Goal goal, long seed) {
    long start = System.nanoTime();
    Tuning.Tuned tuned = Tuning.train(trainer, input.examples(), inner, goal, seed);
    double seconds = input.seconds() + (System.nanoTime() - start) / 1e9;
    Model model = tuned.fit().model();
    Optional<Loadings> loadings =
        model
            .directions()
            .map(rows -> Loadings.of(rows, moments(input.examples()).deviation()))
            .map(input.transforms()::back);
    return new TrainedModel(new Predictor(input.transforms(), model), tuned, loadings, seconds);
  }

  private static Moments moments(Examples examples) {
    return examples.shared().get(Moments.class, "all", () -> Moments.of(examples.vectors()));
  }
}
