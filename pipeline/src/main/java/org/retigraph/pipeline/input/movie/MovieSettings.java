package org.retigraph.pipeline.input.movie;

import java.util.Optional;

/**
 * The {@code movie.*} settings.
 *
 * @param range for arrays that are not 8-bit; if empty, the extremes of the whole array
 * @param colour if empty, red, green and blue become grey, and other planes are kept
 * @param pixelSize micrometres on the retina. It changes no frame, only the units of the atlas.
 * @param frameShape for an array whose frames were stored flattened
 */
public record MovieSettings(
    Optional<GreyRange> range,
    Decoder decoder,
    Optional<Colour> colour,
    Optional<Double> pixelSize,
    Optional<FrameShape> frameShape) {
  public static final MovieSettings DEFAULT =
      new MovieSettings(
          Optional.empty(), Decoder.FFMPEG, Optional.empty(), Optional.empty(), Optional.empty());

  public MovieSettings {
    if (pixelSize.filter(size -> !(size > 0)).isPresent()) {
      throw new IllegalArgumentException("pixel-size must be above 0 micrometres");
    }
  }

  public MovieSettings withPixelSize(Optional<Double> micrometres) {
    return new MovieSettings(range, decoder, colour, micrometres, frameShape);
  }

  /** The library that reads video. */
  public enum Decoder {
    FFMPEG,
    JCODEC
  }
}
