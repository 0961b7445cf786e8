package org.retigraph.pipeline.util;

import org.retigraph.extractors.InputException;

/** Java's heap as a limit on inputs. */
public final class Memory {
  private Memory() {}

  /** Refuses, before allocating it, something that could never fit. */
  public static void require(long bytes, String what) {
    long most = Runtime.getRuntime().maxMemory();
    if (bytes > most) {
      throw new InputException(
          what
              + " need "
              + (bytes >> 20)
              + " MB, but Java may use "
              + (most >> 20)
              + " MB. Use fewer of them, or allow more with JAVA_OPTS=-Xmx"
              + (2 * (bytes >> 30) + 2)
              + "g.");
    }
  }
}
