package org.retigraph.model.rate.fit;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.network.Network;

/** The training loop of every rate model: Adam on shuffled batches, stopped early. */
final class TrainingLoop {
  /** Steps between validations, at least, since an epoch of a short recording is only a few. */
  private static final int VALIDATION_STEPS = 20;

  /** A run ends once this share of its epochs has brought no gain. */
  private static final double PATIENCE = 0.5;

  /** The steps grow to their size over this many, while Adam's moments are still rough. */
  private static final double WARM_UP = 20;

  /**
   * The penalties grow to their strength over this share of the steps. At once, they would silence
   * a filter before the head had learned to use it.
   */
  private static final double ONSET = 0.2;

  /** The last stage's epochs and the size of its steps, as shares of the first stage's. */
  private static final double LAST_EPOCHS = 0.15;

  private static final double LAST_PACE = 0.4;

  private final Candidate candidate;
  private final float[][] series;
  private final Responses responses;
  private final double penalty;
  private final SplittableRandom random;

  private double gain = Double.NEGATIVE_INFINITY;
  private int epochs;

  TrainingLoop(
      Candidate candidate,
      float[][] series,
      Responses responses,
      double penalty,
      SplittableRandom random) {
    this.candidate = candidate;
    this.series = series;
    this.responses = responses;
    this.penalty = penalty;
    this.random = random;
  }

  /** Trains for at most {@code most} epochs, and leaves the network as it validated best. */
  void run(int[] positions, int most, Validation validation, DoubleConsumer progress) {
    Adam adam = new Adam(candidate.rules());
    float[][] best = adam.weights();
    int unvalidated = 0;
    for (int epoch = 1; epoch <= most; epoch++) {
      unvalidated += epoch(adam, positions, epoch - 1, most, false);
      progress.accept((double) epoch / most);
      if (unvalidated >= VALIDATION_STEPS || epoch == most) {
        unvalidated = 0;
        float[][] latest = adam.weights();
        adam.load(adam.average());
        double found = validation.gain(network());
        if (found > gain) {
          gain = found;
          epochs = epoch;
          best = adam.weights();
        } else if (epoch - epochs > PATIENCE * most) {
          break;
        }
        adam.load(latest);
      }
    }
    adam.load(best);
  }

  /** Trains for so many epochs, where the penalties alone keep the network from overfitting. */
  void run(int[] positions, int count) {
    Adam adam = new Adam(candidate.rules());
    for (int epoch = 0; epoch < count; epoch++) {
      epoch(adam, positions, epoch, count, false);
    }
    adam.load(adam.average());
    epochs = count;
  }

  /** Goes on for a short while on all the frames, so that validation's are not wasted. */
  void finish(int[] positions, DoubleConsumer progress) {
    Adam adam = new Adam(candidate.rules());
    int count = (int) Math.ceil(LAST_EPOCHS * epochs);
    for (int epoch = 0; epoch < count; epoch++) {
      epoch(adam, positions, epoch, count, true);
      progress.accept((epoch + 1.0) / count);
    }
    adam.load(adam.average());
    epochs += count;
  }

  /** One pass, with steps that shrink along a cosine over all epochs. Returns their number. */
  private int epoch(Adam adam, int[] positions, int index, int count, boolean lastStage) {
    List<Batch> batches = Batch.shuffled(positions, candidate.run(), random);
    for (int i = 0; i < batches.size(); i++) {
      double step = (double) index * batches.size() + i;
      double done = step / count / batches.size();
      double pace = Math.min(1, (step + 1) / WARM_UP) * (1 + Math.cos(Math.PI * done)) / 2;
      double share = penalty * batches.get(i).size() / positions.length;
      network().addGradient(series, responses, batches.get(i));
      if (lastStage) {
        adam.step(LAST_PACE * pace, share);
      } else {
        adam.step(pace, share * Math.min(1, done / ONSET));
      }
    }
    return batches.size();
  }

  Network network() {
    return candidate.network();
  }

  String description() {
    return candidate.description();
  }

  /** The best gain on validation, in nats. */
  double gain() {
    return gain;
  }

  /** The epochs behind the network's present weights. */
  int epochs() {
    return epochs;
  }
}
