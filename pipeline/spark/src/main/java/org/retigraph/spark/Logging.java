package org.retigraph.spark;

/** Keeps Retigraph's own copy of SLF4J away from Spark's logger, which it sees but cannot use. */
final class Logging {
  private Logging() {}

  /** Spark's copy has started by now, and does not read these again. */
  static void silenceLibraries() {
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "ERROR");
  }
}
