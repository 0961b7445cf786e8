package org.retigraph.model.baseline.xgboost;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.retigraph.model.Model;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.baseline.StagedFits;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Floats;

/** Grows a {@link Forest} with XGBoost, one tree at a time. */
final class BoostingRun implements StagedFits.Run {
  /** Examples in native memory, which runs may share. */
  record Table(DMatrix matrix, int width, double priorLogit) {
    /**
     * A row's label is its firing probability after class balancing, which also sets its weight.
     */
    static Table of(Examples examples) {
      XgboostEngine.start();
      ClassWeights weights = examples.weights();
      int width = examples.vectors().width();
      double prior = Scores.priorLogit(weights);
      try {
        DMatrix matrix =
            new DMatrix(Floats.of(examples.vectors()), examples.count(), width, Float.NaN);
        matrix.setLabel(Floats.of(examples.count(), weights::target));
        matrix.setWeight(Floats.of(examples.count(), weights::total));
        matrix.setBaseMargin(Floats.of(examples.count(), node -> prior));
        return new Table(matrix, width, prior);
      } catch (XGBoostError e) {
        throw failure(e);
      }
    }
  }

  private final Table table;
  private final Booster booster;
  private int rounds;

  BoostingRun(Table table, int depth, double learningRate, long seed) {
    this.table = table;
    Map<String, Object> parameters = new HashMap<>();
    parameters.put("objective", "binary:logistic");
    parameters.put("base_score", 0.5);
    parameters.put("tree_method", "hist");
    parameters.put("max_bin", 32);
    parameters.put("max_depth", depth);
    parameters.put("eta", learningRate);
    parameters.put("subsample", 0.5);
    parameters.put("colsample_bynode", 0.3);
    parameters.put("nthread", 1);
    parameters.put("seed", new SplittableRandom(seed).nextInt(1 << 20));
    // Reseeding each round keeps other uses of this thread's generator from changing the trees.
    parameters.put("seed_per_iteration", true);
    try {
      booster = XGBoost.train(table.matrix(), parameters, 0, Map.of(), null, null);
    } catch (XGBoostError e) {
      throw failure(e);
    }
  }

  Booster booster() {
    return booster;
  }

  @Override
  public Model advanceTo(int wanted) {
    try {
      for (; rounds < wanted; rounds++) {
        booster.update(table.matrix(), rounds);
      }
      return Forest.parse(booster.getModelDump("", false), table.width(), table.priorLogit());
    } catch (XGBoostError e) {
      throw failure(e);
    }
  }

  private static IllegalStateException failure(XGBoostError cause) {
    return new IllegalStateException("XGBoost failed", cause);
  }

  @Override
  public void close() {
    booster.dispose();
  }
}
