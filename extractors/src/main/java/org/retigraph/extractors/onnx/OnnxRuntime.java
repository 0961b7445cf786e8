package org.retigraph.extractors.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import com.sun.jna.Function;
import com.sun.jna.Platform;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;

/** The only way into ONNX Runtime: it starts it with its telemetry off. */
final class OnnxRuntime {
  private static @Nullable OrtEnvironment started;

  private OnnxRuntime() {}

  static synchronized OrtEnvironment start() {
    if (started == null) {
      try {
        disableUploads();
        // Failures arrive as exceptions, so the log has nothing to add.
        OrtEnvironment environment =
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
        environment.setTelemetry(false);
        started = environment;
      } catch (OrtException | LinkageError e) {
        throw new InputException(
            "ONNX Runtime could not be started: "
                + e
                + ". It needs Linux, Windows or an Apple-silicon Mac, and a temporary folder from"
                + " which libraries may be loaded.",
            e);
      }
    }
    return started;
  }

  /**
   * Except on Windows, the runtime stores a device number and sends Microsoft an event as it
   * starts, before its own switch can be reached. Only this variable stops that (its Privacy.md),
   * and Java cannot set one.
   */
  private static void disableUploads() {
    Object[] arguments = {"ORT_DISABLE_TELEMETRY", "1", 1};
    if (!Platform.isWindows() && Function.getFunction("c", "setenv").invokeInt(arguments) != 0) {
      throw new IllegalStateException("the telemetry of ONNX Runtime could not be switched off");
    }
  }
}
