package org.retigraph.pipeline.stage.train.rate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.retigraph.model.data.Rows;
import org.retigraph.model.trains.Bins;
import org.retigraph.model.trains.Rung;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.model.tuning.Gap;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.util.Digest;

/**
 * Predicts the spike trains in one set of a job's held-out frames. Each bin's prediction reads the
 * spikes that were recorded before it in its own trial, as far back as the shortest gap that folds
 * keep by default.
 */
final class ScoredTrains {
  private final Job job;
  private final int[] frames;

  /** The frames and their past, and those of them that take part and so have a rate. */
  private final int[] read;

  private final int[] rated;
  private final RecordedTrains recorded;

  ScoredTrains(Job job, Bins bins, int[] frames) {
    this.job = job;
    this.frames = frames;
    int past = Gap.frames(0, bins.hertz());
    BitSet wanted = new BitSet();
    Arrays.stream(frames).forEach(frame -> wanted.set(Math.max(0, frame - past), frame + 1));
    // The frames before a stimulus's first are another's, whose trials are not read.
    BitSet shown = new BitSet();
    job.scored().spikes().trials().stream()
        .filter(trial -> Arrays.stream(frames).anyMatch(trial::holds))
        .forEach(trial -> shown.set(trial.firstFrame(), trial.firstFrame() + trial.frames()));
    wanted.and(shown);
    read = wanted.stream().toArray();
    FrameSet all = job.crossValidation().frameSet();
    rated =
        Arrays.stream(Rows.merged(all.frames(), all.testFrames())).filter(wanted::get).toArray();
    recorded = new RecordedTrains(job.scored(), bins, read, trial -> true);
  }

  void addTo(Digest digest) {
    recorded.addTo(digest.add(rated));
  }

  /** As {@link ModelChain#predict}. */
  IntFunction<double[]> predict(RatePredictor predictor) {
    if (frames.length == 0) {
      return value -> new double[0];
    }
    TrainModel model = predictor.trains().orElseThrow();
    int cells = model.cells();
    float[][] values = Arrays.copyOf(rates(predictor), cells * (1 + Rung.values().length));
    Arrays.setAll(values, k -> k < cells ? values[k] : new float[read.length]);
    recorded
        .pieces(Arrays.copyOf(values, cells))
        .forEach(
            piece -> {
              float[][][] gains = model.gains(piece.stretch());
              for (int k = cells; k < values.length; k++) {
                float[] own = gains[k / cells - 1][k % cells];
                for (int t = 0; t < own.length; t++) {
                  values[k][piece.position() + t] += own[t];
                }
              }
            });
    int[] positions = positions(frames);
    return k -> Arrays.stream(positions).mapToDouble(i -> values[k][i]).toArray();
  }

  /** In the frames that are read. One that takes no part gets the mean rate. */
  private float[][] rates(RatePredictor predictor) {
    float[][] rates = predictor.rates(job.data(), rated);
    double[] means = predictor.means();
    int[] positions = positions(rated);
    for (int cell = 0; cell < rates.length; cell++) {
      float[] all = new float[read.length];
      Arrays.fill(all, (float) means[cell]);
      for (int i = 0; i < positions.length; i++) {
        all[positions[i]] = rates[cell][i];
      }
      rates[cell] = all;
    }
    return rates;
  }

  private int[] positions(int[] some) {
    return Arrays.stream(some).map(frame -> Arrays.binarySearch(read, frame)).toArray();
  }
}
