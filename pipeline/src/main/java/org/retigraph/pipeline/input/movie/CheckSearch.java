package org.retigraph.pipeline.input.movie;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.View;
import org.retigraph.extractors.pixels.Checks;

/**
 * Finds the largest checks, or bars, within which no frame of a movie varies.
 *
 * <p>It begins with one check that fills the screen. A frame that does not fit adds its edges, and
 * the checks shrink to the greatest common divisor of the distances between all edges so far. Every
 * frame of a checkerboard is thus looked at, but any other movie is given up at its first picture.
 */
public final class CheckSearch {
  /** In grey levels: what rounding does to the mean of equal pixels. */
  private static final double ROUNDING = 1e-3;

  /** Compression leaves this share of a frame's variance within its checks, at the most. */
  private static final double VIDEO_VARIANCE = 0.01;

  /** In video, a step is an edge if its mean square is this share of the frame's largest. */
  private static final double VIDEO_EDGE = 0.05;

  /** What is overlooked in a frame must be under this share of the movie's range. */
  private static final double VIDEO_TRACE = 0.1;

  /** Fewer edges may be a mere border around a picture of low contrast. */
  private static final int FEWEST_EDGES = 3;

  private final FrameSize size;
  private final boolean video;

  /** The rows, and the columns, that differ from the one before in some frame. */
  private final BitSet rows = new BitSet();

  private final BitSet columns = new BitSet();

  /** Those of all checks so far, and the most by which a pixel was let differ from its check. */
  private final DoubleSummaryStatistics levels = new DoubleSummaryStatistics();

  private double overlooked;
  private Checks checks;
  private View view;
  private ImageFilter means;

  private CheckSearch(FrameSize size, boolean video) {
    this.size = size;
    this.video = video;
    checks = new Checks(size.height(), size.width(), 0, 0);
    view = checks.of(size);
    means = view.means();
  }

  /**
   * The checks that movies of one size share, unless they are single pixels.
   *
   * @param video whether compression may have blurred them; otherwise they must be exact
   */
  public static Optional<Checks> in(List<Movie> movies, boolean video) {
    CheckSearch search = new CheckSearch(movies.get(0).size(), video);
    if (!movies.stream().allMatch(search::follows)
        || search.overlooked > VIDEO_TRACE * (search.levels.getMax() - search.levels.getMin())) {
      return Optional.empty();
    }
    int edges = Math.max(search.rows.cardinality(), search.columns.cardinality());
    return Optional.of(search.checks).filter(unused -> edges == 0 || edges >= FEWEST_EDGES);
  }

  private boolean follows(Movie movie) {
    try (FrameReader reader = movie.open()) {
      for (int frame = 0; frame < movie.frameCount(); frame++) {
        for (float[] plane : reader.next().planes()) {
          if (!fits(plane)) {
            addEdges(plane);
            if (!fits(plane)) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  private boolean fits(float[] image) {
    if (view.size().equals(size)) {
      return false;
    }
    float[] values = means.apply(image);
    int width = size.width();
    int across = view.size().width();
    float[] row = new float[width];
    float[] expected = new float[width];
    float[] within = new float[width];
    float[] worst = new float[width];
    double between = 0;
    for (int y = 0, first = -across; y < size.height(); y++) {
      if (y == 0 || y % checks.height() == checks.top()) {
        first += across;
        spread(values, first, expected);
      }
      System.arraycopy(image, y * width, row, 0, width);
      addResiduals(row, expected, within, worst);
    }
    double mean = sum(values) / values.length;
    for (float value : values) {
      levels.accept(value);
      between += (value - mean) * (value - mean) / values.length;
    }
    double farthest = Math.sqrt(largest(worst));
    if (farthest <= ROUNDING || (video && sum(within) / image.length <= VIDEO_VARIANCE * between)) {
      return true;
    }
    // A blank frame of video may keep a trace of the one before.
    boolean trace = video && farthest <= ColourChoice.VIDEO_NOISE;
    overlooked = trace ? Math.max(overlooked, farthest) : overlooked;
    return trace;
  }

  /** Gives each pixel of a row the value of its check. */
  private void spread(float[] values, int first, float[] row) {
    int start = -Math.floorMod(-checks.left(), checks.width());
    for (int x = start, at = first; x < row.length; x += checks.width()) {
      Arrays.fill(row, Math.max(0, x), Math.min(row.length, x + checks.width()), values[at++]);
    }
  }

  private static void addResiduals(float[] row, float[] expected, float[] sums, float[] worst) {
    for (int x = 0; x < row.length; x++) {
      float square = (row[x] - expected[x]) * (row[x] - expected[x]);
      sums[x] += square;
      worst[x] = Math.max(worst[x], square);
    }
  }

  private void addEdges(float[] image) {
    int width = size.width();
    float[] down = new float[size.height()];
    float[] across = new float[width];
    for (int at = 0; at < image.length; at++) {
      float fromAbove = at < width ? 0 : image[at] - image[at - width];
      float fromLeft = at % width == 0 ? 0 : image[at] - image[at - 1];
      down[at / width] += fromAbove * fromAbove / width;
      across[at % width] += fromLeft * fromLeft / size.height();
    }
    double least = video ? VIDEO_EDGE * Math.max(largest(down), largest(across)) : 0;
    mark(down, least, rows);
    mark(across, least, columns);
    int height = side(rows, size.height());
    int wide = side(columns, width);
    checks = new Checks(height, wide, offset(rows, height), offset(columns, wide));
    view = checks.of(size);
    means = view.means();
  }

  private static void mark(float[] steps, double least, BitSet edges) {
    for (int at = 0; at < steps.length; at++) {
      if (steps[at] > least) {
        edges.set(at);
      }
    }
  }

  /** The longest side that puts a boundary on each edge. */
  private static int side(BitSet edges, int length) {
    int first = Math.max(0, edges.nextSetBit(0));
    int divisor =
        edges.stream()
            .mapToObj(edge -> BigInteger.valueOf(edge - (long) first))
            .reduce(BigInteger.ZERO, BigInteger::gcd)
            .intValue();
    return divisor > 0 ? divisor : Math.max(first, length - first);
  }

  private static int offset(BitSet edges, int side) {
    return Math.max(0, edges.nextSetBit(0)) % side;
  }

  private static double sum(float[] values) {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return sum;
  }

  private static float largest(float[] values) {
    float largest = 0;
    for (float value : values) {
      largest = Math.max(largest, value);
    }
    return largest;
  }
}
