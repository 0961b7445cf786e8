package org.retigraph.pipeline.input.array;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.retigraph.extractors.InputException;

/** Turns whatever a library makes of a broken file into one message. */
final class Damage {
  private Damage() {}

  static InputException of(Object name, String evidence) {
    return new InputException(
        name + " is cut off or damaged: " + evidence + ". Save or copy it again.");
  }

  /** Libraries trust a file's lengths and links, so damage can exhaust the heap or the stack. */
  static <T> T guard(Object name, Callable<T> reading) {
    try {
      return reading.call();
    } catch (Exception | StackOverflowError e) {
      Throwable cause = e;
      while (!(cause instanceof InputException) && cause.getCause() != null) {
        cause = cause.getCause();
      }
      if (cause instanceof InputException explained) {
        throw explained;
      }
      String detail = Objects.requireNonNullElse(cause.getMessage(), "it ends too soon");
      throw new InputException(
          name
              + " is cut off, damaged, or saved in a way that cannot be read ("
              + detail.replaceAll("[\\s\\p{Cntrl}]+", " ")
              + "). Copy it again, or save it again with default options.",
          e);
    } catch (OutOfMemoryError e) {
      throw new InputException(
          name
              + " is damaged, or needs more memory than Java may use. Copy it again, or allow more,"
              + " as in JAVA_OPTS=-Xmx16g.",
          e);
    }
  }
}
