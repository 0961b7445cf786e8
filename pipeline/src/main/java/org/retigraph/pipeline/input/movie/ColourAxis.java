package org.retigraph.pipeline.input.movie;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Planes;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.input.array.StackArray;

/**
 * What the colour axis of an array holds.
 *
 * @param length the values that are stored for each pixel
 * @param planes the names of those that are colours; a value after them is opacity
 * @param opaque the opacity of a pixel that hides the background; 0 if opacity is not used
 */
record ColourAxis(int length, List<String> planes, double opaque) {
  private static final int RGBA = 4;

  /**
   * Three values are red, green and blue. A fourth is opacity, as in an image, unless it varies and
   * the planes of a plain array are to be kept: it may then be a fourth primary.
   */
  static ColourAxis of(NumericArray stored, OrientedArray array, Optional<Colour> asked) {
    int length = array.length("colour");
    ColourAxis unnamed = new ColourAxis(length, Planes.numbered(length), 0);
    if (length < 3 || length > RGBA || StackArray.holds(stored, StackArray.Page.CHANNELS)) {
      return unnamed;
    }
    if (length == 3) {
      return new ColourAxis(length, Planes.RGB, 0);
    }
    if (StackArray.holds(stored, StackArray.Page.IMAGE)) {
      return new ColourAxis(length, Planes.RGB, stored.unsignedBytes() ? 0xff : 0xffff);
    }
    if (asked.filter(colour -> colour.words().size() == RGBA).isPresent()) {
      return unnamed;
    }
    DoubleSummaryStatistics fourth = new DoubleSummaryStatistics();
    array
        .rows()
        .forEachRemaining(
            row -> {
              for (int at = RGBA - 1; at < row.length; at += RGBA) {
                fourth.accept(row[at]);
              }
            });
    if (fourth.getMin() == fourth.getMax()) {
      return new ColourAxis(length, Planes.RGB, 0);
    }
    // No opacity is negative.
    return asked.equals(Optional.of(Colour.KEEP)) || fourth.getMin() < 0
        ? unnamed
        : new ColourAxis(
            length,
            Planes.RGB,
            stored.unsignedBytes() && fourth.getMax() > 1 ? 0xff : fourth.getMax());
  }

  /** The grey of each pixel of a frame: Rec. 601 luma as for video, or the mean of other planes. */
  double[] grey(double[] frame) {
    if (length == 1) {
      return frame;
    }
    boolean rgb = planes.equals(Planes.RGB);
    double[] grey = new double[frame.length / length];
    for (int i = 0, at = 0; i < grey.length; i++, at += length) {
      if (rgb) {
        // In whole numbers, so that a grey stays exactly itself.
        grey[i] = (299 * frame[at] + 587 * frame[at + 1] + 114 * frame[at + 2]) / 1000;
      } else {
        for (int plane = 0; plane < length; plane++) {
          grey[i] += frame[at + plane];
        }
        grey[i] /= length;
      }
    }
    return grey;
  }

  double[] plane(double[] frame, int plane) {
    double[] values = new double[frame.length / length];
    Arrays.setAll(values, i -> frame[i * length + plane]);
    return values;
  }

  /** A frame's values without its opacities. */
  double[] colours(double[] frame) {
    int count = planes.size();
    if (count == length) {
      return frame;
    }
    double[] values = new double[frame.length / length * count];
    Arrays.setAll(values, i -> frame[i / count * length + i % count]);
    return values;
  }

  /** Each pixel's opacity from 0 to 1; empty if all are opaque. */
  Optional<float[]> opacity(double[] frame) {
    if (opaque == 0) {
      return Optional.empty();
    }
    float[] opacity = new float[frame.length / length];
    boolean transparent = false;
    for (int i = 0; i < opacity.length; i++) {
      opacity[i] = (float) (frame[i * length + planes.size()] / opaque);
      transparent |= opacity[i] < 1;
    }
    return transparent ? Optional.of(opacity) : Optional.empty();
  }
}
