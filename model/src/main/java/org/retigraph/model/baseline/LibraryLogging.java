package org.retigraph.model.baseline;

/** Keeps the baselines' libraries from printing warnings about logging. */
public final class LibraryLogging {
  private LibraryLogging() {}

  /** DJL and XGBoost log through SLF4J, which warns if the application has no logger. */
  public static void hideMissingLogger() {
    System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
  }
}
