package org.retigraph.model.trains;

/**
 * What the stimulus alone says of one cell around a bin: its log rate at a few shifts in time, and
 * the traces that its expected spikes leave. Both are worked out for the middle of each frame, and
 * joined by straight lines. It only moves forwards, and is for one thread.
 */
final class Drive {
  /** In frames. They let a fit move and sharpen the rate. */
  private static final float[] SHIFTS = {0, -2, -1, -0.5f, 0.5f, 1};

  static final int RATES = SHIFTS.length;

  /** As a share of the mean rate. Below this, a rate model's logarithm says nothing more. */
  private static final float FLOOR = 0.01f;

  /** The frames that the shifts reach, from two before the current one. */
  private static final int WINDOW = 5;

  private final Basis basis;
  private final float[] rates;
  private final float mean;

  /** By trace, the value that is squeezed to a half. */
  final float[] scales;

  /** The expected traces at the start of the frame after the next. */
  private final float[] atStart;

  /** Those in the middles of the current frame and of the next, squeezed. */
  private final float[] from;

  private final float[] to;

  /** The last frame whose middle has been reached, and the share of the way to the next middle. */
  private int frame = -2;

  private float share;
  private final float binShare;

  /** The bin of the next middle. */
  private int nextMiddle;

  private final float[] logs = new float[WINDOW];
  private int logsAt = -2 * WINDOW;

  /** Takes a cell's rates by frame and their mean in training, both in spikes a frame. */
  Drive(Basis basis, int traces, float[] rates, float mean) {
    this.basis = basis;
    this.rates = rates;
    this.mean = mean;
    scales = new float[traces];
    atStart = new float[traces];
    from = new float[traces];
    to = new float[traces];
    for (int k = 0; k < traces; k++) {
      atStart[k] = mean / basis.perFrame / (1 - basis.decay[1][k]);
      scales[k] = 1 + 2 * atStart[k];
      to[k] = atStart[k] / (scales[k] + atStart[k]);
    }
    binShare = 1f / basis.perFrame;
    nextMiddle = basis.middle() - basis.perFrame;
  }

  /** A rate's logarithm as the fits see it; about 0 at the mean. */
  static float level(float rate, float mean) {
    return (float) Math.log(rate / mean + FLOOR);
  }

  void moveTo(int bin) {
    for (; nextMiddle <= bin; nextMiddle += basis.perFrame) {
      frame++;
      // The tiny part keeps a silent cell's traces from the numbers on which arithmetic is slow.
      float rate = rate(frame + 1) + 1e-12f;
      boolean needed = bin - nextMiddle < 2 * basis.perFrame;
      for (int k = 0; k < atStart.length; k++) {
        if (needed) {
          float middle = atStart[k] * basis.middleDecay[k] + rate * basis.middleGain[k];
          from[k] = to[k];
          to[k] = middle / (scales[k] + middle);
        }
        atStart[k] = atStart[k] * basis.frameDecay[k] + rate * basis.frameGain[k];
      }
    }
    share = (bin - nextMiddle + basis.perFrame) * binShare;
  }

  /** An expected trace, squeezed to under 1. */
  float expected(int trace) {
    return from[trace] + share * (to[trace] - from[trace]);
  }

  /** Writes the log rate at each shift, the unshifted one first. */
  void logRates(float[] into, int at) {
    if (logsAt != frame) {
      int moved = frame - logsAt;
      for (int i = 0; i < WINDOW; i++) {
        logs[i] = i + moved < WINDOW ? logs[i + moved] : level(rate(frame + i - 2), mean);
      }
      logsAt = frame;
    }
    for (int s = 0; s < RATES; s++) {
      float place = 2 + share + SHIFTS[s];
      int whole = Math.min(WINDOW - 2, (int) place);
      into[at + s] = logs[whole] + (place - whole) * (logs[whole + 1] - logs[whole]);
    }
  }

  private float rate(int wanted) {
    return rates[Math.max(0, Math.min(rates.length - 1, wanted))];
  }
}
