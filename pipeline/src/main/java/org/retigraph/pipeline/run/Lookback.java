package org.retigraph.pipeline.run;

/**
 * How far back vectors look. Whatever is compared shares the largest, and so the same frames.
 *
 * @param firstFrame the first frame that has a whole vector
 * @param span the frames that one vector sees
 */
public record Lookback(int firstFrame, int span) {
  public Lookback max(Lookback other) {
    return new Lookback(Math.max(firstFrame, other.firstFrame), Math.max(span, other.span));
  }
}
