package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/**
 * The mean of the test sets' ROC curves, at evenly spaced rates of false alarms. A set weighs as
 * much as it has pairs of a firing and a silent frame, so the area is {@link Measure#AUC}.
 */
public record RocCurve(double[] falseAlarms, double[] hits) {
  private static final int STEPS = 200;

  public static RocCurve of(List<HeldOut> sets) {
    FoldWeights foldWeights = new FoldWeights(sets);
    double[] hits = new double[STEPS + 1];
    double pairs = 0;
    for (HeldOut set : sets) {
      ClassWeights weights = foldWeights.weights(set);
      double own = Arrays.stream(weights.firing()).sum() * Arrays.stream(weights.silent()).sum();
      if (own > 0) {
        Dense.addScaled(hits, own, hits(set.predictions(), weights));
        pairs += own;
      }
    }
    double total = pairs;
    double[] falseAlarms =
        IntStream.rangeClosed(0, STEPS).mapToDouble(k -> (double) k / STEPS).toArray();
    return new RocCurve(
        falseAlarms,
        total > 0 ? Arrays.stream(hits).map(sum -> sum / total).toArray() : falseAlarms);
  }

  /** One set's curve. The threshold falls, and runs straight through frames of equal scores. */
  private static double[] hits(double[] scores, ClassWeights weights) {
    ClassWeights levels = weights.byScore(scores);
    double firing = Arrays.stream(weights.firing()).sum();
    double silent = Arrays.stream(weights.silent()).sum();
    double[] hits = Vectors.ones(STEPS + 1);
    double hit = 0;
    double falseAlarm = 0;
    int step = 0;
    for (int level = levels.count() - 1; level >= 0; level--) {
      double rise = levels.firing()[level] / firing;
      double run = levels.silent()[level] / silent;
      for (; step < STEPS && (double) step / STEPS < falseAlarm + run; step++) {
        hits[step] = hit + rise * ((double) step / STEPS - falseAlarm) / run;
      }
      hit += rise;
      falseAlarm += run;
    }
    return hits;
  }
}
