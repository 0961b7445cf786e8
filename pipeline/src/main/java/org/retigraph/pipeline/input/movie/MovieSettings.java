package org.retigraph.pipeline.input.movie;

import java.util.Optional;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.View;
import org.retigraph.extractors.pixels.Checks;

/**
 * How the movie is read.
 *
 * @param range the values of black and white, as in {@code -1,1}, for arrays that are not 8-bit.
 *     Values beyond them are clipped. By default they are the extremes of the array.
 * @param decoder {@code ffmpeg}, or {@code jcodec}, which reads H.264 4:2:0 in pure Java
 * @param colour {@code keep}, {@code grey}, or names for the planes, as in {@code uv,green}. By
 *     default a run on rates keeps the planes unless they are all equal, and other runs turn red,
 *     green and blue into grey.
 * @param pixelSize a pixel's width on the retina in micrometres, for the sizes in the atlas. Of
 *     several stimuli, the first training movie's counts.
 * @param frameShape {@code ROWS,COLUMNS}, for frames that were stored flattened. {@code
 *     --movie-axes time,x} fills them row by row, and {@code time,y} column by column, as MATLAB
 *     does.
 * @param crop {@code TOP:BOTTOM,LEFT:RIGHT}, the part of each frame that extractors see. Pixels
 *     count from 0, and the bottom row and the right column are left out, as in NumPy. Places are
 *     still given in the whole movie's pixels.
 * @param shrink a whole factor. Extractors see the mean of each square of this many pixels a side,
 *     after the crop.
 */
public record MovieSettings(
    Optional<GreyRange> range,
    Decoder decoder,
    Optional<Colour> colour,
    Optional<Double> pixelSize,
    Optional<FrameShape> frameShape,
    Optional<Crop> crop,
    int shrink) {
  public static final MovieSettings DEFAULT =
      new MovieSettings(
          Optional.empty(),
          Decoder.FFMPEG,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          1);

  public MovieSettings {
    if (pixelSize.filter(size -> !(size > 0)).isPresent()) {
      throw new IllegalArgumentException("pixel-size must be above 0 micrometres");
    }
    if (shrink < 1) {
      throw new IllegalArgumentException("shrink must be at least 1");
    }
  }

  /** What extractors see of frames of some size. */
  public View view(FrameSize frame) {
    View cropped = cropped(frame);
    return cropped.then(new Checks(shrink, shrink, 0, 0).of(cropped.size()));
  }

  /** The same before it is shrunk. */
  public View cropped(FrameSize frame) {
    return crop.map(own -> own.of(frame)).orElse(View.whole(frame));
  }

  public MovieSettings withPixelSize(Optional<Double> micrometres) {
    return new MovieSettings(range, decoder, colour, micrometres, frameShape, crop, shrink);
  }

  /** The library that reads video. */
  public enum Decoder {
    FFMPEG,
    JCODEC
  }
}
