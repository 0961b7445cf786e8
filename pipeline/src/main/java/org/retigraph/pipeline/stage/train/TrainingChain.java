package org.retigraph.pipeline.stage.train;

import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.balance.Balance;

/**
 * The stages from labelled features to a predictor: balance, transform, tune and train. They see
 * the labels of the training rows and no others.
 *
 * @param name the model's name
 * @param fingerprint stands for the trainer, the transforms and their settings in cache keys
 */
public record TrainingChain(
    String name, Trainer trainer, TransformChain transforms, String fingerprint) {
  /**
   * Up to this many values, transformed features are kept instead of being computed at each use.
   */
  private static final long MOST_KEPT_VALUES = 8 << 20;

  public Trained train(Dataset data, Balance wanted, Splitter inner, Tuning.Goal goal, long seed) {
    long start = System.nanoTime();
    Labels given = data.lesson().labels();
    // A graded signal has no classes to balance.
    Balance balance = given.graded() ? Balance.NONE : wanted;
    int[] chosen =
        balance == Balance.SAMPLE && given.vary()
            ? equalClasses(given, new SplittableRandom(seed).split())
            : Rows.all(given.count());
    int[] rows = Rows.pick(data.rows(), chosen);
    Labels labels = (balance == Balance.SAMPLE ? given.hardened() : given).select(chosen);

    TransformChain.Fitted fitted = transforms.fit(data.timeline().vectors(), rows, data.units());
    Vectors view = fitted.apply(data.timeline().vectors()).select(rows);
    Vectors vectors =
        (long) view.count() * view.width() <= MOST_KEPT_VALUES ? Vectors.of(view.toMatrix()) : view;

    Examples examples =
        new Examples(
            new Nodes(vectors, Rows.pick(data.timeline().times(), rows)),
            labels,
            balance == Balance.WEIGHT,
            data.edges().map(edges -> edges.among(rows, data.timeline().count())),
            data.lesson().related().stream().map(task -> task.select(chosen)).toList());
    Tuning.Tuned tuned = Tuning.train(trainer, examples, inner, goal, seed);
    double seconds = (System.nanoTime() - start) / 1e9;
    Model model = tuned.fit().model();
    Optional<Loadings> loadings =
        model
            .directions()
            .map(
                directions ->
                    fitted.back(Loadings.of(directions, Moments.of(vectors).deviation())));
    return new Trained(new Predictor(fitted, model), tuned, loadings, seconds);
  }

  private static int[] equalClasses(Labels labels, SplittableRandom random) {
    int each = Math.min(labels.nodes(true).length, labels.nodes(false).length);
    return Rows.merged(
        Rows.sample(labels.nodes(true), each, random),
        Rows.sample(labels.nodes(false), each, random));
  }
}
