package org.retigraph.extractors;

import java.math.BigDecimal;
import java.math.BigInteger;

/** An exact rate in Hz, as a fraction in lowest terms: 30000/1001 and 59.7145 are never rounded. */
public record FrameRate(long numerator, long denominator) {
  public FrameRate {
    if (numerator < 1 || denominator < 1) {
      throw new IllegalArgumentException("a rate must be above 0");
    }
    long divisor = BigInteger.valueOf(numerator).gcd(BigInteger.valueOf(denominator)).longValue();
    numerator /= divisor;
    denominator /= divisor;
  }

  /** Reads a decimal such as {@code 59.94} or a fraction such as {@code 60000/1001}. */
  public static FrameRate parse(String text) {
    int slash = text.indexOf('/');
    try {
      BigDecimal top = new BigDecimal((slash < 0 ? text : text.substring(0, slash)).strip());
      BigDecimal bottom =
          slash < 0 ? BigDecimal.ONE : new BigDecimal(text.substring(slash + 1).strip());
      int digits = Math.max(0, Math.max(top.scale(), bottom.scale()));
      return new FrameRate(
          top.scaleByPowerOfTen(digits).longValueExact(),
          bottom.scaleByPowerOfTen(digits).longValueExact());
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IllegalArgumentException("write a rate in Hz, such as 59.94 or 60000/1001", e);
    }
  }

  public double hertz() {
    return (double) numerator / denominator;
  }

  @Override
  public String toString() {
    return denominator == 1 ? Long.toString(numerator) : numerator + "/" + denominator;
  }
}
