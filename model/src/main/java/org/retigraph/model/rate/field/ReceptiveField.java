package org.retigraph.model.rate.field;

/**
 * Where and when a cell looks, as far as its triggered average shows.
 *
 * @param places the places of the lattice that may matter, the strongest first
 * @param envelope for each of them, the likely size of its weight, at most 1
 * @param profile for each of them, an estimate of its weight; positive in the centre
 * @param course the time course by lag bin and channel, of length 1
 * @param area of the field in places, which is 2 pi sigma^2 for a Gaussian
 * @param extent where it lies, and how far it reaches
 * @param clarity how many standard deviations the peak stands above the noise
 * @param sharpClarity the same once the blur of a correlated movie is taken out
 * @param signed false if only local contrast showed the field, so that its course has no polarity
 */
public record ReceptiveField(
    int[] places,
    float[] envelope,
    float[] profile,
    float[] course,
    double area,
    Extent extent,
    double clarity,
    double sharpClarity,
    boolean signed) {
  /** Noise alone peaks at about 5 on a large lattice. */
  static final double CLEAR = 8;

  /** Whether the field is more than a peak of the noise. */
  public boolean isClear() {
    return clarity > CLEAR;
  }

  /** With the size that the sharpened average shows. */
  ReceptiveField sharpenedTo(ReceptiveField sharp) {
    return new ReceptiveField(
        places,
        envelope,
        profile,
        course,
        sharp.area,
        extent.withSigma(sharp.extent.sigma()),
        clarity,
        sharp.clarity,
        signed);
  }

  /** For a field that sharpening loses in the noise. */
  ReceptiveField blurred() {
    return new ReceptiveField(places, envelope, profile, course, area, extent, clarity, 0, signed);
  }

  /** For an average of local contrast, which shows the square of the field. */
  ReceptiveField unsigned() {
    return new ReceptiveField(
        places,
        envelope,
        profile,
        course,
        area,
        extent.withSigma(Math.sqrt(2) * extent.sigma()),
        clarity,
        sharpClarity,
        false);
  }
}
