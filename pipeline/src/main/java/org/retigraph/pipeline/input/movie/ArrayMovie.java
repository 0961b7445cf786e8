package org.retigraph.pipeline.input.movie;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.image.Transparency;
import org.retigraph.pipeline.input.array.OrientedArray;

/**
 * A stored array as a movie.
 *
 * @param size that of the axes y and x, or that of the pictures which were flattened along one
 * @param planes a name for each of the axis's colours, or that of grey alone
 * @param flattened called for each frame that has transparent pixels
 */
record ArrayMovie(
    OrientedArray array,
    FrameSize size,
    ColourAxis axis,
    GreyRange range,
    Optional<FrameRate> rate,
    List<String> planes,
    Runnable flattened)
    implements Movie {
  static final List<String> ROLES = List.of("time", "y", "x", "colour");

  ArrayMovie withPlanes(List<String> kept) {
    return new ArrayMovie(array, size, axis, range, rate, kept, flattened);
  }

  @Override
  public int frameCount() {
    return array.length("time");
  }

  @Override
  public FrameReader open() {
    return new FrameReader() {
      private Iterator<double[]> rows = array.rows();
      private int position;

      @Override
      public Frame next() {
        position++;
        return frame(rows.next());
      }

      @Override
      public void skip(int count) {
        position += count;
        if (count >= array.slabRows()) {
          rows = array.rowsFrom(position);
        } else {
          IntStream.range(0, count).forEach(unused -> rows.next());
        }
      }
    };
  }

  private Frame frame(double[] values) {
    Optional<float[]> opacity = axis.opacity(values);
    opacity.ifPresent(unused -> flattened.run());
    float[] grey = levels(axis.grey(values), opacity);
    return new Frame(
        size.width(),
        size.height(),
        grey,
        planes.size() == 1
            ? List.of(grey)
            : IntStream.range(0, planes.size())
                .mapToObj(plane -> levels(axis.plane(values, plane), opacity))
                .toList());
  }

  private float[] levels(double[] values, Optional<float[]> opacity) {
    float[] levels = new float[values.length];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = range.level(values[i]);
    }
    opacity.ifPresent(own -> Transparency.flatten(levels, own));
    if (array.length("y") <= size.height()) {
      return levels;
    }
    // The picture was flattened along y, so it is stored column by column.
    float[] byRow = new float[levels.length];
    for (int i = 0; i < levels.length; i++) {
      byRow[i % size.height() * size.width() + i / size.height()] = levels[i];
    }
    return byRow;
  }
}
