package org.retigraph.pipeline.stage.explain;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.View;
import org.retigraph.pipeline.input.movie.ChosenFrames;
import org.retigraph.pipeline.input.recording.Recording;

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

  /** The levels from 0 to 255. */
  public DoubleStream greys() {
    return IntStream.range(0, levels.length).mapToDouble(i -> levels[i] & 0xff);
  }

  static View view(Recording recording) {
    FrameSize whole = recording.movies().get(0).size();
    return View.whole(whole).resized(whole.boundedBy(LONGEST_SIDE));
  }

  /** Those of some frames, by frame, if there is a movie. It is read only once. */
  static Map<Integer, Picture> take(Recording recording, IntStream frames) {
    if (recording.movies().isEmpty()) {
      return Map.of();
    }
    int[] wanted = frames.distinct().sorted().toArray();
    Movie movie = new ChosenFrames(recording.movies(), wanted).through(view(recording));
    FrameSize size = movie.size();
    Map<Integer, Picture> pictures = new TreeMap<>();
    try (FrameReader reader = movie.open()) {
      for (int frame : wanted) {
        float[] pixels = reader.next().pixels();
        byte[] levels = new byte[pixels.length];
        for (int i = 0; i < levels.length; i++) {
          levels[i] = (byte) Math.round(pixels[i]);
        }
        pictures.put(frame, new Picture(recording.id(frame), size, levels));
      }
    }
    return pictures;
  }
}
