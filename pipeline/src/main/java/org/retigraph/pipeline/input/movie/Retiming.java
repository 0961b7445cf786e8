package org.retigraph.pipeline.input.movie;

import java.math.BigInteger;
import java.util.stream.DoubleStream;
import org.retigraph.extractors.FrameRate;

/** Frames at one rate, seen at another. Times are whole ticks of a clock that suits both. */
record Retiming(FrameRate from, FrameRate to) {
  /** The ticks in one of the old frames. */
  private BigInteger oldLength() {
    return BigInteger.valueOf(from.denominator()).multiply(BigInteger.valueOf(to.numerator()));
  }

  private BigInteger newLength() {
    return BigInteger.valueOf(to.denominator()).multiply(BigInteger.valueOf(from.numerator()));
  }

  /** The whole new frames that fit into some old ones. */
  int count(int oldFrames) {
    return oldLength().multiply(BigInteger.valueOf(oldFrames)).divide(newLength()).intValueExact();
  }

  /** The old frame in which a new one begins. */
  int first(int frame) {
    return start(frame).divide(oldLength()).intValueExact();
  }

  /** The share of a new frame's time that each old frame takes, from {@link #first} on. */
  double[] shares(int frame) {
    BigInteger end = start(frame + 1);
    DoubleStream.Builder shares = DoubleStream.builder();
    for (BigInteger at = start(frame); at.compareTo(end) < 0; ) {
      BigInteger next = at.subtract(at.mod(oldLength())).add(oldLength()).min(end);
      shares.add(next.subtract(at).doubleValue() / newLength().doubleValue());
      at = next;
    }
    return shares.build().toArray();
  }

  private BigInteger start(int frame) {
    return newLength().multiply(BigInteger.valueOf(frame));
  }
}
