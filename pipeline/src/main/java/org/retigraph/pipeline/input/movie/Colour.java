package org.retigraph.pipeline.input.movie;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.retigraph.extractors.Planes;
import org.retigraph.pipeline.util.settings.Names;

/**
 * What becomes of a movie's colour, written {@code grey}, {@code keep}, or as a name for each of
 * the planes that it must have: {@code uv,green}.
 */
public record Colour(List<String> words) {
  /** One plane: luma, or the mean of planes that are not red, green and blue. */
  public static final Colour GREY = new Colour(Planes.GREY);

  /** Whatever planes the movie has, unless they are all equal. */
  public static final Colour KEEP = new Colour(List.of("keep"));

  public Colour {
    words = List.copyOf(words);
    boolean valid =
        words.size() == 1
            ? Set.of("grey", "keep").contains(words.get(0))
            : words.size() > 1 && Set.copyOf(words).size() == words.size();
    if (!valid) {
      throw new IllegalArgumentException(
          "write grey, keep, or a name of its own for each plane, as in uv,green");
    }
  }

  public static Colour parse(String text) {
    return new Colour(Names.parse(text.toLowerCase(Locale.ROOT)).list());
  }

  /** Whether the words are the names of planes. */
  boolean named() {
    return words.size() > 1;
  }

  @Override
  public String toString() {
    return String.join(",", words);
  }
}
