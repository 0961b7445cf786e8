package org.retigraph.pipeline.stage.explain;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.image.ImageFilter;
import org.retigraph.pipeline.input.movie.ChosenFrames;

/**
 * A small copy of one frame.
 *
 * @param id the number by which users know the frame
 * @param levels unsigned grey levels, row by row
 */
public record Picture(int id, FrameSize size, byte[] levels) {
  private static final int LONGEST_SIDE = 128;

  public Picture {
    if (levels.length != size.pixels()) {
      throw new IllegalArgumentException("the picture does not fill its size");
    }
  }

  /** Reads the wanted frames in one pass. */
  public static Map<Integer, Picture> take(Movie movie, IntStream frames, IntUnaryOperator id) {
    int[] wanted = frames.distinct().sorted().toArray();
    FrameSize size = movie.size().boundedBy(LONGEST_SIDE);
    ImageFilter shrink = ImageFilter.areaMean(movie.size(), size);
    Map<Integer, Picture> pictures = new TreeMap<>();
    try (FrameReader reader = new ChosenFrames(List.of(movie), wanted).open()) {
      for (int frame : wanted) {
        float[] pixels = shrink.apply(reader.next().pixels());
        byte[] levels = new byte[pixels.length];
        for (int i = 0; i < levels.length; i++) {
          levels[i] = (byte) Math.round(pixels[i]);
        }
        pictures.put(frame, new Picture(id.applyAsInt(frame), size, levels));
      }
    }
    return pictures;
  }
}
