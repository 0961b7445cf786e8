package org.retigraph.extractors.torch;

import ai.djl.Device;
import ai.djl.Model;
import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.Utils;
import org.retigraph.extractors.InputException;

/** The only way into DJL: it starts the PyTorch engine offline, on the CPU and on one thread. */
public final class Torch {
  private Torch() {}

  /** Starts the engine if it is not running. The very first start unpacks it, which is slow. */
  public static synchronized Engine start() {
    // Otherwise DJL probes a cloud metadata address and sends telemetry.
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
    // Hides SLF4J's warning that there is no logger, and leaves an application's own one alone.
    System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
    System.getProperties().putIfAbsent("ai.djl.pytorch.num_interop_threads", "1");
    if (!Utils.isOfflineMode()) {
      throw new InputException(
          "The environment variable DJL_OFFLINE would let DJL use the network. Unset it, or set it"
              + " to true.");
    }
    try {
      return Engine.getEngine("PyTorch");
    } catch (EngineException e) {
      throw new InputException(
          "PyTorch could not be started: "
              + e.getMessage()
              + ". It needs Linux, Windows or an Apple-silicon Mac, and 500 MB in a writable"
              + " folder, which DJL_CACHE_DIR can name.",
          e);
    }
  }

  /** An owner of arrays for the calling thread; closing it frees them. */
  public static NDManager newManager() {
    return onThisThread().newBaseManager(Device.cpu());
  }

  /** An empty model for the calling thread. */
  public static Model newModel() {
    return onThisThread().newModel("network", Device.cpu());
  }

  /** PyTorch keeps both of these settings for each thread. */
  private static Engine onThisThread() {
    Engine engine = start();
    JniUtils.setNumThreads(1);
    // The optimiser rewrites a network after its first calls, which changes the rounding.
    JniUtils.setGraphExecutorOptimize(false);
    return engine;
  }
}
