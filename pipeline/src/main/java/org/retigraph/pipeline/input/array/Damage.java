package org.retigraph.pipeline.input.array;

import io.jhdf.exceptions.UnsupportedHdfException;
import io.jhdf.object.datatype.OpaqueDataType;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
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
      Optional<String> unread = unreadHdf5(cause);
      if (unread.isPresent()) {
        throw new InputException(
            name
                + " uses a part of HDF5 that is not read ("
                + unread.get()
                + "). Save the values that you need in a plain dataset of a new file, without"
                + " libver='latest'.",
            e);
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

  /**
   * What a sound file may hold that jhdf fails on. It has no exception of its own for the last two.
   */
  private static Optional<String> unreadHdf5(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof UnsupportedHdfException || message.contains("datatype version '5'")) {
      return Optional.of(message);
    }
    return Arrays.stream(cause.getStackTrace())
            .anyMatch(frame -> frame.getClassName().equals(OpaqueDataType.class.getName()))
        ? Optional.of("opaque data without a tag")
        : Optional.empty();
  }
}
