package org.retigraph.model.baseline.mlp;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.Utils;
import org.retigraph.model.baseline.LibraryLogging;
import org.retigraph.model.data.DataException;

/** Starts PyTorch: offline, silent, and on the calling thread alone. */
final class TorchEngine {
  private TorchEngine() {}

  /** An owner of PyTorch arrays for this thread; closing it frees them. */
  static NDManager newManager() {
    // DJL would otherwise probe a cloud metadata address and send telemetry as it starts.
    System.setProperty("OPT_OUT_TRACKING", "true");
    System.setProperty("ai.djl.offline", "true");
    LibraryLogging.hideMissingLogger();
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
}
