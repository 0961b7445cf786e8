package org.retigraph.pipeline.input.movie;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.input.array.OrientedArray;

/** A stored array as a movie. */
record ArrayMovie(OrientedArray array, GreyRange range, Optional<FrameRate> rate) implements Movie {
  static final List<String> ROLES = List.of("time", "y", "x", "colour");

  @Override
  public FrameSize size() {
    return new FrameSize(array.length("x"), array.length("y"));
  }

  @Override
  public int frameCount() {
    return array.length("time");
  }

  @Override
  public FrameReader open() {
    Iterator<double[]> rows = array.rows();
    FrameSize size = size();
    int colours = array.length("colour");
    return () -> {
      double[] values = rows.next();
      float[] pixels = new float[size.pixels()];
      for (int i = 0, at = 0; i < pixels.length; i++, at += colours) {
        // Rec. 601 luma, as for video; a fourth plane is transparency.
        pixels[i] =
            range.level(
                colours == 1
                    ? values[at]
                    : 0.299 * values[at] + 0.587 * values[at + 1] + 0.114 * values[at + 2]);
      }
      return new Frame(size.width(), size.height(), pixels);
    };
  }
}
