package org.retigraph.pipeline.input.movie;

import java.util.List;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/** The stored values that stand for black and for white, written {@code LOW,HIGH}. */
public record GreyRange(double black, double white) {
  public static final GreyRange EIGHT_BIT = new GreyRange(0, 255);

  public GreyRange {
    if (!(black < white)) {
      throw new IllegalArgumentException("the first value must be below the second");
    }
  }

  public static GreyRange parse(String text) {
    List<String> ends = Names.parse(text).list();
    if (ends.size() != 2) {
      throw new IllegalArgumentException("write the values of black and white, as in -1,1");
    }
    return new GreyRange(Values.decimal(ends.get(0)), Values.decimal(ends.get(1)));
  }

  boolean clips(double value) {
    return value < black || value > white;
  }

  /** The grey level, from 0 to 255. */
  float level(double value) {
    return (float) Math.max(0, Math.min(255, (value - black) * 255 / (white - black)));
  }

  @Override
  public String toString() {
    return black + "," + white;
  }
}
