package org.retigraph.pipeline.stage.split.replay;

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
    double tolerance = Likeness.ONE_PICTURE * sketches.typical();
    Copies copies =
        Copies.among(
            sketches.frames(),
            sketches,
            image -> sketches.typical(),
            image -> Likeness.ONE_PICTURE);
    double strict = sketches.beyondChance(sketches.frames());
    return strict >= tolerance || copies.distinct()
        ? copies.sources()
        : Copies.among(
                sketches.frames(),
                sketches,
                image -> sketches.typical(),
                image -> strict / sketches.typical())
            .sources();
  }
}
