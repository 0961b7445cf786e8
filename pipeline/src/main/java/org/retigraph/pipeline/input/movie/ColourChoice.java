package org.retigraph.pipeline.input.movie;

import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.Planes;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Settles whether a movie keeps its planes, and says so if colour is thrown away. */
final class ColourChoice {
  /** Rounding of chroma moves the red, green and blue of grey video this many levels apart. */
  static final float VIDEO_NOISE = 4;

  /** Where only a note depends on it, colour is looked for in this many pixels, or frames. */
  private static final int SAMPLE_PIXELS = 1 << 22;

  private static final int SAMPLE_FRAMES = 16;

  /** Frames that lie no farther apart than this are looked at however long they take to reach. */
  private static final int LONGEST_EXACT_STEP = 3;

  private ColourChoice() {}

  /**
   * The names of the planes to keep; that of grey if none are.
   *
   * @param stored the movie with all its planes
   * @param noise planes that are never more than this many levels apart count as equal
   */
  static List<String> planes(
      Source source, Movie stored, float noise, Optional<Colour> asked, RunLog log) {
    List<String> own = stored.planes();
    Colour colour = asked.orElse(own.equals(Planes.RGB) ? Colour.GREY : Colour.KEEP);
    if (colour.named()) {
      if (colour.words().size() != own.size()) {
        throw new InputException(
            source
                + (own.size() == 1 ? " is grey" : " has " + listed(own))
                + ", but "
                + listed(colour.words())
                + " are expected, as in training or in movie.colour. Give a movie with those"
                + " planes.");
      }
      return colour.words();
    }
    if (own.size() == 1) {
      return own;
    }
    if (colour.equals(Colour.KEEP)) {
      if (!showsColour(stored, 1, noise)) {
        return Planes.GREY;
      }
      log.note(source + " has " + listed(own) + ", which were kept.");
      return own;
    }
    int sample = Math.max(SAMPLE_FRAMES, SAMPLE_PIXELS / stored.size().pixels());
    // An odd step does not keep to one phase of a pattern that alternates.
    if (showsColour(stored, (stored.frameCount() / sample) | 1, noise)) {
      log.note(
          "The colour of "
              + source
              + " was thrown away: its "
              + own.size()
              + " planes became one grey, their "
              + (own.equals(Planes.RGB) ? "luma" : "mean")
              + ". To use them, train or extract with movie.colour=keep.");
    }
    return Planes.GREY;
  }

  private static String listed(List<String> planes) {
    return planes.size() + " colour planes (" + String.join(", ", planes) + ")";
  }

  /**
   * Looks at every step-th frame, until one has planes that differ. Where video would take long to
   * get to such a frame, the nearest before it that is quick to reach stands in for it.
   */
  private static boolean showsColour(Movie movie, int step, float noise) {
    try (FrameReader reader = movie.open()) {
      int position = 0;
      for (int wanted = 0; wanted < movie.frameCount(); wanted += step) {
        int frame = step <= LONGEST_EXACT_STEP ? wanted : movie.entryBefore(wanted);
        if (frame < position) {
          continue;
        }
        reader.skip(frame - position);
        position = frame + 1;
        List<float[]> planes = reader.next().planes();
        if (planes.stream().skip(1).anyMatch(plane -> differ(plane, planes.get(0), noise))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean differ(float[] first, float[] second, float noise) {
    for (int i = 0; i < first.length; i++) {
      if (Math.abs(first[i] - second[i]) > noise) {
        return true;
      }
    }
    return false;
  }
}
