package org.retigraph.model.rate;

/** The measure by which firing rates are compared. */
public final class PoissonGain {
  /** Spikes a frame. It keeps a spike where none was expected from costing infinitely much. */
  private static final double LEAST_RATE = 1e-7;

  private static final double LN_2 = Math.log(2);

  private PoissonGain() {}

  /** The Poisson log-likelihood, in bits, that a rate gains over the mean rate on some trials. */
  public static double bits(int spikes, int trials, double rate, double mean) {
    double atSpikes =
        spikes == 0 ? 0 : spikes * Math.log((rate + LEAST_RATE) / (mean + LEAST_RATE));
    return (atSpikes - trials * (rate - mean)) / LN_2;
  }
}
