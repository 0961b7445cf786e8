package org.retigraph.model.rate.input;

import java.util.concurrent.CancellationException;

/** Lets long loops stop when their thread is interrupted. */
public final class Interruption {
  private Interruption() {}

  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the rate model was interrupted");
    }
  }
}
