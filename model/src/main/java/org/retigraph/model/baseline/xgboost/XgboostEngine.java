package org.retigraph.model.baseline.xgboost;

import ml.dmlc.xgboost4j.java.XGBoostJNI;
import org.retigraph.model.baseline.LibraryLogging;
import org.retigraph.model.data.DataException;

/** Starts XGBoost's native library: silent, and on the calling thread alone. */
final class XgboostEngine {
  private XgboostEngine() {}

  /** XGBoost keeps its global settings for each thread. */
  static void start() {
    LibraryLogging.hideMissingLogger();
    try {
      XGBoostJNI.XGBSetGlobalConfig("{\"verbosity\": 0, \"nthread\": 1}");
    } catch (LinkageError e) {
      throw new DataException(
          "xgboost could not load its native library, which needs OpenMP. Install the package"
              + " libgomp1 (Debian, Ubuntu), libgomp (Fedora) or libomp (Homebrew).",
          e);
    }
  }
}
