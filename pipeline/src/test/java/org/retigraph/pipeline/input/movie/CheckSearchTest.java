package org.retigraph.pipeline.input.movie;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.pixels.Checks;

class CheckSearchTest {
  private static final int WIDTH = 60;
  private static final int HEIGHT = 44;

  private static Frame frame(IntBinaryOperator level) {
    float[] pixels = new float[WIDTH * HEIGHT];
    for (int at = 0; at < pixels.length; at++) {
      pixels[at] = level.applyAsInt(at / WIDTH, at % WIDTH);
    }
    return new Frame(WIDTH, HEIGHT, pixels);
  }

  /** Binary noise, with up to {@code noise} levels added to each pixel. */
  private static List<Frame> board(Checks checks, int noise) {
    SplittableRandom random = new SplittableRandom(1);
    List<Frame> frames = new ArrayList<>();
    for (int t = 0; t < 12; t++) {
      int[] levels = random.ints(64 * 64, 0, 2).toArray();
      frames.add(
          frame(
              (y, x) -> {
                int row = (y + checks.height() - checks.top()) / checks.height();
                int column = (x + checks.width() - checks.left()) / checks.width();
                return 30 + 190 * levels[64 * row + column] + random.nextInt(noise + 1);
              }));
    }
    return frames;
  }

  private static Optional<Checks> search(List<Frame> frames, boolean video) {
    return CheckSearch.in(List.of(Movie.of(frames)), video);
  }

  @Property(seed = "1", tries = 20)
  void findsChecksOfAnyShapeAndPlace(
      @ForAll @IntRange(min = 2, max = 12) int height,
      @ForAll @IntRange(min = 2, max = 12) int width,
      @ForAll @IntRange(max = 99) int shift) {
    Checks checks = new Checks(height, width, shift % height, shift % width);
    assertThat(search(board(checks, 0), false)).contains(checks);
    assertThat(search(board(checks, 12), true)).contains(checks);
  }

  @Test
  void barsAndAFullFieldAreChecksToo() {
    Checks bars = new Checks(HEIGHT, 5, 0, 0);
    assertThat(search(board(bars, 0), false)).contains(bars);
    Checks field = new Checks(HEIGHT, WIDTH, 0, 0);
    assertThat(search(board(field, 0), false)).contains(field);
    assertThat(search(board(field, 2), true)).contains(field);
  }

  @Test
  void finerChecksInALaterFrameOrAnotherMovieCount() {
    Checks fine = new Checks(4, 4, 0, 0);
    List<Movie> movies =
        List.of(Movie.of(board(new Checks(12, 12, 0, 0), 0)), Movie.of(board(fine, 0)));
    assertThat(CheckSearch.in(movies, false)).contains(fine);
  }

  @Test
  void oneOddPixelOfAnArrayIsNotAveragedAway() {
    List<Frame> frames = board(new Checks(4, 4, 0, 0), 0);
    frames.get(11).pixels()[5 * WIDTH + 6]++;
    assertThat(search(frames, false)).isEmpty();
  }

  @Test
  void aVideoOfLowContrastIsNotTakenForUniform() {
    List<Frame> faint =
        IntStream.range(0, 4)
            .mapToObj(t -> frame((y, x) -> 126 + (y / 4 + x / 4 + t) % 2 * 4))
            .toList();
    assertThat(search(faint, true)).isEmpty();
  }

  @Test
  void singlePixelsAndSmoothPicturesHaveNoChecks() {
    assertThat(search(board(new Checks(1, 1, 0, 0), 0), true)).isEmpty();
    for (int border : new int[] {0, 10}) {
      List<Frame> grating =
          IntStream.range(0, 9)
              .mapToObj(
                  t ->
                      frame(
                          (y, x) ->
                              y < border || y >= HEIGHT - border
                                  ? 0
                                  : (int) (128 + 7 * Math.sin(0.2 * (x + y + t)))))
              .toList();
      assertThat(search(grating, true)).isEmpty();
      assertThat(search(grating, false)).isEmpty();
    }
  }
}
