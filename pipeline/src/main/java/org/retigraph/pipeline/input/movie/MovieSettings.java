package org.retigraph.pipeline.input.movie;

import java.util.Optional;

/**
 * The {@code movie.*} settings.
 *
 * @param range for arrays that are not 8-bit; if empty, the extremes of the whole array
 */
public record MovieSettings(Optional<GreyRange> range, Decoder decoder) {
  public static final MovieSettings DEFAULT = new MovieSettings(Optional.empty(), Decoder.FFMPEG);

  /** The library that reads video. */
  public enum Decoder {
    FFMPEG,
    JCODEC
  }
}
