package org.retigraph.pipeline.input.movie;

import java.util.Optional;

/**
 * The {@code movie.*} settings.
 *
 * @param range for arrays that are not 8-bit; if empty, the extremes of the whole array
 * @param colour if empty, red, green and blue become grey, and other planes are kept
 */
public record MovieSettings(Optional<GreyRange> range, Decoder decoder, Optional<Colour> colour) {
  public static final MovieSettings DEFAULT = new MovieSettings(Optional.empty(), Decoder.FFMPEG);

  /** With the default for colour. */
  public MovieSettings(Optional<GreyRange> range, Decoder decoder) {
    this(range, decoder, Optional.empty());
  }

  /** The library that reads video. */
  public enum Decoder {
    FFMPEG,
    JCODEC
  }
}
