package org.retigraph.model.trains;

import java.util.BitSet;

/**
 * All that is known of one cell when a bin begins: its {@link Drive}, and decaying traces of its
 * spikes in strictly earlier bins. Fits, predictions and samples all take their inputs from here.
 * It only moves forwards, and is for one thread.
 *
 * <p>A trace x enters as {@code x / (scale + x)} and by its root. Linear filters would let a burst
 * feed itself without limit.
 */
final class Past {
  /** The inputs begin with a constant, the log rates and the expected traces. */
  static final int LOG_RATE = 1;

  private static final int EXPECTED = LOG_RATE + Drive.RATES;

  /** From here on are the traces, their roots and the recovery from the last spike. */
  static final int OWN = EXPECTED + Basis.TRACES;

  private static final int ROOTS = OWN + Basis.TRACES;
  private static final int RECOVERY = ROOTS + Basis.TRACES;

  /** Last come traces times the log rate: within a burst, a cell heeds the stimulus less. */
  static final int MIXED = RECOVERY + Basis.RECOVERY;

  private static final int[] MIXED_TRACES = {1, 2, 3, 5};

  static final int INPUTS = MIXED + MIXED_TRACES.length;

  private static final int LONG_AGO = Integer.MAX_VALUE / 2;

  private final Basis basis;
  private final Drive drive;
  private final float[] traces;
  private int bin;
  private int sinceSpike;

  /** The recorded spikes that {@link #replayTo} reads, and the first that it has not. */
  private final int[] recorded;

  private int next;
  private final BitSet missing;

  /** The first missing frame that has not been passed; -1 if there is none. */
  private int gap;

  /**
   * Starts at the first bin of a stretch.
   *
   * @param traces how many to keep: a neighbour needs only {@link Basis#COUPLED}
   * @param mean the cell's spikes a frame in training
   */
  Past(Basis basis, int traces, Stretch stretch, int cell, float mean) {
    this(basis, traces, stretch, cell, mean, stretch.rates()[cell]);
  }

  /**
   * One that takes the cell to have fired at its mean rate where it was not observed. The control
   * needs it there, as the rate model's expectation would show it the stimulus.
   */
  static Past blind(Basis basis, Stretch stretch, int cell, float mean) {
    return new Past(basis, Basis.TRACES, stretch, cell, mean, new float[] {mean});
  }

  private Past(Basis basis, int traces, Stretch stretch, int cell, float mean, float[] rates) {
    this.basis = basis;
    drive = new Drive(basis, traces, rates, mean);
    this.traces = new float[traces];
    recorded = stretch.spikes()[cell];
    missing = stretch.missing()[cell];
    gap = missing.nextSetBit(0);
    forgetUpTo(0);
  }

  /** Spikes that nobody saw are taken to be those that the stimulus explains. */
  private void forgetUpTo(int end) {
    bin = end;
    sinceSpike = LONG_AGO;
    drive.moveTo(end);
    for (int k = 0; k < traces.length; k++) {
      float expected = Math.min(0.999f, drive.expected(k));
      traces[k] = drive.scales[k] * expected / (1 - expected);
    }
    while (next < recorded.length && recorded[next] < end) {
      next++;
    }
  }

  /** Moves to a bin, and takes in the recorded spikes before it. */
  void replayTo(int target) {
    while (gap >= 0 && gap * basis.perFrame < target) {
      int end = missing.nextClearBit(gap);
      forgetUpTo(Math.min(target, end * basis.perFrame));
      if (end * basis.perFrame > target) {
        return;
      }
      gap = missing.nextSetBit(end);
    }
    for (; next < recorded.length && recorded[next] < target; next++) {
      add(recorded[next]);
    }
    decayTo(target);
    drive.moveTo(target);
  }

  /** The recorded spikes of the current bin, which it has yet to take in. */
  int recordedNow() {
    int end = next;
    while (end < recorded.length && recorded[end] == bin) {
      end++;
    }
    return end - next;
  }

  /** Takes in a spike, and so moves past its bin. */
  void add(int spikeBin) {
    decayTo(spikeBin + 1);
    sinceSpike = 1;
    for (int k = 0; k < traces.length; k++) {
      traces[k]++;
    }
  }

  private void decayTo(int target) {
    sinceSpike = Math.min(LONG_AGO, sinceSpike + Math.min(LONG_AGO, target - bin));
    while (bin < target) {
      int step = Math.min(Basis.LONGEST_STEP, target - bin);
      float[] left = basis.decay[step];
      for (int k = 0; k < traces.length; k++) {
        // The tiny part keeps them from the numbers on which arithmetic is slow.
        traces[k] = traces[k] * left[k] + 1e-14f;
      }
      bin += step;
    }
  }

  /** Writes the {@link #INPUTS} of the cell's own intensity. */
  void inputs(float[] into) {
    into[0] = 1;
    drive.logRates(into, LOG_RATE);
    for (int k = 0; k < Basis.TRACES; k++) {
      float scaled = traces[k] / drive.scales[k];
      into[EXPECTED + k] = drive.expected(k);
      into[OWN + k] = scaled / (1 + scaled);
      into[ROOTS + k] = (float) Math.sqrt(scaled);
    }
    float[] recovery = basis.recovery[Math.min(sinceSpike, basis.recovery.length - 1)];
    System.arraycopy(recovery, 0, into, RECOVERY, Basis.RECOVERY);
    for (int k = 0; k < MIXED_TRACES.length; k++) {
      into[MIXED + k] = into[LOG_RATE] * into[OWN + MIXED_TRACES[k]];
    }
  }

  /** What its neighbours see in one trace: its spikes less those that the stimulus explains. */
  float surplus(int trace) {
    return traces[trace] / (drive.scales[trace] + traces[trace]) - drive.expected(trace);
  }

  float expected(int trace) {
    return drive.expected(trace);
  }
}
