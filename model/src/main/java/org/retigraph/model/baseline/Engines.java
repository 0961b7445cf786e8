package org.retigraph.model.baseline;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.Utils;
import ml.dmlc.xgboost4j.java.XGBoostJNI;
import org.retigraph.model.data.DataException;

/** Starts the baselines' native libraries: offline, silent, and on the calling thread alone. */
final class Engines {
  private Engines() {}

  /** An owner of PyTorch arrays for this thread; closing it frees them. */
  static NDManager torch() {
    // DJL would otherwise probe a cloud metadata address and send telemetry as it starts.
    System.setProperty("OPT_OUT_TRACKING", "true");
    System.setProperty("ai.djl.offline", "true");
    hideMissingLogger();
    if (!Utils.isOfflineMode()) {
      throw new DataException(
          "mlp runs only with DJL offline. Set the environment variable DJL_OFFLINE to true.");
    }
    try {
      NDManager manager = Engine.getEngine("PyTorch").newBaseManager(Device.cpu());
      JniUtils.setNumThreads(1);
      return manager;
    } catch (EngineException e) {
      throw new DataException(
          "mlp could not start PyTorch ("
              + e.getMessage()
              + "). Point DJL_CACHE_DIR to a writable folder with 500 MB free.",
          e);
    }
  }

  /** XGBoost keeps its global settings for each thread. */
  static void xgboost() {
    hideMissingLogger();
    try {
      XGBoostJNI.XGBSetGlobalConfig("{\"verbosity\": 0, \"nthread\": 1}");
    } catch (LinkageError e) {
      throw new DataException(
          "xgboost could not load its native library, which needs OpenMP. Install the package"
              + " libgomp1 (Debian, Ubuntu), libgomp (Fedora) or libomp (Homebrew).",
          e);
    }
  }

  /** Both log through SLF4J, which warns if the application has no logger. */
  private static void hideMissingLogger() {
    System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
  }
}
