package org.retigraph.pipeline.input.movie;

import java.util.Optional;

/**
 * How the movie is read.
 *
 * @param range the values of black and white, as in {@code -1,1}, for arrays that are not 8-bit.
 *     Values beyond them are clipped. By default they are the extremes of the array.
 * @param decoder {@code ffmpeg}, or {@code jcodec}, which reads H.264 4:2:0 in pure Java
 * @param colour {@code keep}, {@code grey}, or names for the planes, as in {@code uv,green}. By
 *     default a run on rates keeps the planes, and other runs turn red, green and blue into grey.
 * @param pixelSize a pixel's width on the retina in micrometres, for the sizes in the atlas. Of
 *     several stimuli, the first training movie's counts.
 * @param frameShape {@code ROWS,COLUMNS}, for frames that were stored flattened. {@code
 *     --movie-axes time,x} fills them row by row, and {@code time,y} column by column, as MATLAB
 *     does.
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
