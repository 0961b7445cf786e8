package org.retigraph.pipeline.stage.train;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.retigraph.model.data.ScratchFile;
import org.retigraph.pipeline.cache.Cache;

/**
 * A job's predictions in a form that the cache can hold. One output is kept in full precision. A
 * population has too many for the heap, so they go beside this record as floats, by set, then
 * output, then frame, and are mapped from disk.
 *
 * @param training with the time for predicting added
 * @param onlyOutput by set; empty if there are several outputs
 */
public record CachedPredictions(TrainingSummary training, List<double[]> onlyOutput) {

  static Cache.WithValues<CachedPredictions> of(TrainedModel model, Job job) {
    long start = System.nanoTime();
    int mapped = job.values() > 1 ? job.values() : 0;
    List<int[]> sets = job.predictedSets();
    List<double[]> onlyOutput = new ArrayList<>();
    FloatBuffer values =
        FloatBuffer.allocate(
            Math.multiplyExact(mapped, sets.stream().mapToInt(set -> set.length).sum()));

    for (int[] set : sets) {
      IntFunction<double[]> byOutput = job.chain().predict(model.predictor(), job, set);
      if (mapped == 0) {
        onlyOutput.add(byOutput.apply(0));
      }
      for (int output = 0; output < mapped; output++) {
        for (double value : byOutput.apply(output)) {
          values.put((float) value);
        }
      }
    }
    return new Cache.WithValues<>(
        new CachedPredictions(model.training().plusTimeSince(start), onlyOutput), values.flip());
  }

  /** Floats that the cache does not hold go to a temporary file. */
  Predictions read(FloatBuffer given, Job job) {
    if (!onlyOutput.isEmpty()) {
      return Predictions.of(onlyOutput);
    }
    int[] lengths = job.predictedSets().stream().mapToInt(set -> set.length).toArray();
    try (ScratchFile scratch = new ScratchFile()) {
      FloatBuffer values = given.isDirect() ? given : scratch.append(given);
      return (set, output) -> {
        int first = Arrays.stream(lengths, 0, set).sum() * job.values() + output * lengths[set];
        double[] own = new double[lengths[set]];
        Arrays.setAll(own, i -> values.get(first + i));
        return own;
      };
    }
  }
}
