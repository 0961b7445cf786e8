package org.retigraph.pipeline.stage.split.replay;

import java.util.function.DoubleFunction;
import org.retigraph.model.data.Rows;

/** Finds the copies among still images. */
public final class ImageCopies {
  private ImageCopies() {}

  /** Copies count at any brightness and contrast, and go with each other's groups too. */
  public static Showings among(Sketches sketches, Showings groups) {
    Sources sources = copies(sketches);
    Sources patterns = copies(sketches.patterns());
    for (int image : Rows.all(sketches.count())) {
      sources.join(image, groups.source(image));
      // Uniform images differ in nothing but their brightness.
      if (2 * sketches.unevenness(image) > Likeness.ONE_PICTURE * sketches.typical()) {
        sources.join(image, patterns.of(image));
      }
    }
    return Showings.ofImages(sources.toArray());
  }

  /** Where pictures vary in few ways, some come close by chance, so the tolerance shrinks. */
  private static Sources copies(Sketches sketches) {
    double typical = sketches.typical();
    DoubleFunction<Copies> within =
        share -> Copies.among(sketches.frames(), sketches, image -> typical, image -> share);
    Copies copies = within.apply(Likeness.ONE_PICTURE);
    double strict = sketches.beyondChance();
    return strict >= Likeness.ONE_PICTURE * typical || copies.distinct()
        ? copies.sources()
        : within.apply(strict / typical).sources();
  }
}
