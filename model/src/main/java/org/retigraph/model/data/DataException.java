package org.retigraph.model.data;

/** Data or settings that a model cannot use. The message names the cause and the cure. */
public final class DataException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DataException(String message) {
    super(message);
  }

  public DataException(String message, Throwable cause) {
    super(message, cause);
  }

  /** For features whose squares overflow. */
  public static DataException tooLarge() {
    return new DataException("The features are too large to compute with. Standardise them.");
  }
}
