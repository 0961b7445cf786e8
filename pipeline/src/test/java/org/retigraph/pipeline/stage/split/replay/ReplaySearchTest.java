package org.retigraph.pipeline.stage.split.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;

class ReplaySearchTest {
  private static final int SPAN = 15;

  private final SplittableRandom random = new SplittableRandom(1);

  private static Showings in(DMatrixRMaj... parts) {
    return Clips.search(Clips.joined(List.of(parts)), SPAN);
  }

  private static int distinct(DMatrixRMaj movie) {
    return Clips.search(movie, SPAN).distinctAmong(Rows.all(movie.numRows));
  }

  @ParameterizedTest
  @CsvSource({"1,0.3,150", "1,3,900", "8,0.3,40", "8,10,600", "64,0.3,8", "64,3,30", "64,25,600"})
  void aFrozenSegmentIsFoundHoweverSmallItsShare(int width, double sigma, int length) {
    DMatrixRMaj frozen = Clips.smooth(length, width, sigma, random);
    DMatrixRMaj movie =
        Clips.joined(
            List.of(
                Clips.smooth(5000, width, sigma, random),
                frozen,
                Clips.smooth(5000, width, sigma, random),
                frozen));
    Showings showings = Clips.searched(Clips.compressed(movie, 0.05), SPAN).replays();
    for (int t = 0; t < length; t++) {
      assertThat(showings.source(10_000 + length + t)).isCloseTo(5000 + t, within(2));
    }
    assertThat(showings.replayedAmong(Rows.all(10_000))).isZero();
  }

  @ParameterizedTest
  @CsvSource({"1,0.3", "1,3", "1,25", "2,3", "3,0.3", "8,3", "8,25", "16,3", "64,25"})
  void freshGaussianNoiseHasNoReplays(int width, double sigma) {
    DMatrixRMaj movie = Clips.smooth(20_000, width, sigma, random);
    assertThat(Clips.searched(movie, SPAN).replays().replayedAmong(Rows.all(20_000))).isZero();
  }

  @ParameterizedTest
  @CsvSource({"1,1", "1,4", "2,1", "4,2", "4,4", "9,4", "12,1", "24,1", "64,2", "64,4"})
  void chanceMatchesOfBinaryNoiseAreNoReplays(int bits, int hold) {
    DMatrixRMaj movie = Clips.held(Clips.noise(20_000 / hold, bits, random), hold);
    for (int span : new int[] {1, SPAN}) {
      assertThat(Clips.searched(movie, span).replays()).isSameAs(Showings.ALL_NEW);
    }
  }

  @Test
  void anHourOfBinaryFlickerHasNoReplays() {
    for (int seed = 0; seed < 2; seed++) {
      assertThat(Clips.search(Clips.noise(216_000, 1, new SplittableRandom(seed)), SPAN))
          .isSameAs(Showings.ALL_NEW);
    }
  }

  @Test
  void aFlickeringSpotSparseNoiseAWanderingBarAndRandomFlashesAreNoReplays() {
    DMatrixRMaj spot = Blas.times(Clips.noise(10_000, 1, random), Dense.gaussian(1, 64, random));
    DMatrixRMaj sparse = new DMatrixRMaj(10_000, 100);
    DMatrixRMaj bar = new DMatrixRMaj(10_000, 19);
    double[] places = Clips.smooth(10_000, 1, 3, random).data;
    for (int t = 0; t < 10_000; t++) {
      sparse.set(t, random.nextInt(100), random.nextBoolean() ? 1 : -1);
      for (int x = 0; x < 19; x++) {
        bar.set(t, x, Math.exp(-Math.pow(x - 9 - 2.5 * places[t], 2) / 4));
      }
    }
    DMatrixRMaj flashes = new DMatrixRMaj(10_000, 1);
    random.ints(30, 0, 10_000).forEach(t -> flashes.set(t, 0, 1));
    for (DMatrixRMaj movie : List.of(spot, sparse, bar, flashes)) {
      assertThat(Clips.searched(movie, SPAN).replays().replayedAmong(Rows.all(10_000))).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 3, 10})
  void aSmoothBarsLongChanceMatchesAreNoReplaysButItsFrozenStretchIs(double sigma) {
    DMatrixRMaj bar = new Designs(random).wanderingBar(30_000, sigma);
    DMatrixRMaj again = Dense.rows(bar, IntStream.range(5000, 6000).toArray());

    Showings replays = Clips.searched(Dense.stack(bar, again), SPAN).replays();

    assertThat(replays.replayedAmong(Rows.all(30_000))).isZero();
    assertThat(replays.source(30_500)).isEqualTo(5500);
  }

  @ParameterizedTest
  @CsvSource({"24,20000", "16,1000", "16,8000", "12,300"})
  void framesOfAFewBinaryChecksThatMeetByChanceAreNoStills(int checks, int frames) {
    assertThat(Clips.search(Clips.noise(frames, checks, random), 1)).isSameAs(Showings.ALL_NEW);
  }

  @Test
  void slowClipsThatFadeInAndOutAreFound() {
    DMatrixRMaj movie =
        new Designs(random)
            .shuffled(
                12,
                3,
                () ->
                    Dense.scaleRows(
                        Clips.smooth(45, 64, 40, random),
                        t -> Math.min(1, Math.min(t, 45 - t) / 8.0)));

    assertThat(distinct(Clips.compressed(movie, 0.03))).isBetween(6 * 45, 13 * 45);
  }

  @Test
  void theFadesOfAStillGoWithItHoweverLongItIsShown() {
    DMatrixRMaj pictures = Clips.noise(20, 64, random);
    int[] order =
        IntStream.range(0, 3)
            .flatMap(k -> Arrays.stream(Rows.shuffled(Rows.all(20), random)))
            .toArray();
    List<DMatrixRMaj> parts = new ArrayList<>();
    for (int picture : order) {
      int length = random.nextInt(22, 42);
      DMatrixRMaj still = Clips.held(Dense.rows(pictures, new int[] {picture}), length);
      parts.add(
          Dense.stack(
              Dense.scaleRows(still, t -> Math.min(1, Math.min(t + 1, length - t) / 7.0)),
              new DMatrixRMaj(8, 64)));
    }
    DMatrixRMaj movie = Clips.joined(parts);
    int[] shown =
        IntStream.range(0, order.length)
            .flatMap(k -> IntStream.range(0, parts.get(k).numRows).map(t -> order[k]))
            .toArray();
    int once = parts.stream().limit(20).mapToInt(part -> part.numRows).sum();

    Showings showings = Clips.search(movie, SPAN);

    assertThat(IntStream.range(0, movie.numRows).filter(t -> Math.abs(movie.get(t, 0)) > 0.3))
        .allMatch(t -> showings.source(t) < once && shown[showings.source(t)] == shown[t]);
  }

  @Test
  void dimFramesBesideAShiftedClipAreNoPartOfIt() {
    DMatrixRMaj clips = new Designs(random).jittered(200, 4);
    Arrays.setAll(clips.data, at -> clips.data[at] + 1.5);
    DMatrixRMaj movie =
        Clips.joined(
            IntStream.range(0, 4)
                .mapToObj(
                    k ->
                        Dense.stack(
                            Dense.rows(clips, IntStream.range(200 * k, 200 * k + 200).toArray()),
                            Dense.scaleRows(new Designs(random).jittered(400, 1), t -> 0.6)))
                .toList());

    Showings replays = Clips.searched(movie, SPAN).replays();

    assertThat(IntStream.of(700, 1300, 1900).map(replays::source)).containsOnly(100);
    assertThat(
            replays.replayedAmong(IntStream.range(0, 2400).filter(t -> t % 600 >= 200).toArray()))
        .isLessThan(20);
  }

  @Test
  void aClipThatIsShiftedALittleIsAReplay() {
    DMatrixRMaj movie = new Designs(random).jittered(200, 6);

    Showings replays = Clips.searched(movie, SPAN).replays();

    assertThat(IntStream.range(0, 1200).filter(t -> replays.source(t) == t % 200).count())
        .isGreaterThan(1180);
  }

  @Test
  void noiseThatMovesOnByOneCheckAsAnMSequenceDoesIsNoReplay() {
    double[] bits = Clips.noise(8192, 1, random).data;
    DMatrixRMaj movie = new DMatrixRMaj(8192, 64);
    Arrays.setAll(movie.data, at -> bits[(at / 64 + 128 * (at % 64)) % 8192]);

    assertThat(Clips.search(movie, SPAN)).isSameAs(Showings.ALL_NEW);
  }

  @Test
  void blankScreensAndFaintNoiseAreNoReplays() {
    DMatrixRMaj grey = new DMatrixRMaj(600, 64);
    DMatrixRMaj faint = Dense.scaleRows(Clips.noise(2400, 64, random), t -> 0.1);
    assertThat(in(grey)).isSameAs(Showings.ALL_NEW);
    assertThat(in(grey, Clips.noise(30, 64, random), grey, Clips.noise(900, 64, random), grey))
        .isSameAs(Showings.ALL_NEW);
    assertThat(in(faint, Clips.noise(1200, 64, random))).isSameAs(Showings.ALL_NEW);
    assertThat(in(Clips.noise(1, 64, random))).isSameAs(Showings.ALL_NEW);
  }

  @Test
  void faintFrozenNoiseAndFrozenBinaryFlickerAreFound() {
    DMatrixRMaj faint = Dense.scaleRows(Clips.noise(300, 64, random), t -> 0.05);
    assertThat(in(faint, Clips.noise(900, 64, random), faint).source(1400)).isEqualTo(200);
    DMatrixRMaj bits = Clips.noise(70, 1, random);
    assertThat(in(bits, Clips.noise(9000, 1, random), bits).source(9100)).isEqualTo(30);
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 7.3, 30, 61.8})
  void aGratingHasAboutOneCycleThatDiffers(double period) {
    DMatrixRMaj grating = new DMatrixRMaj(6000, 64);
    Arrays.setAll(
        grating.data,
        at -> Math.cos(2 * Math.PI * (Math.floorDiv(at, 64) / period + at % 8 / 8.0)));
    assertThat(distinct(Clips.compressed(grating, 0.02))).isLessThan(2 * Clips.GAP);
  }

  /**
   * Equal frames share their source. So may the first frames of a slow clip, which hardly differ.
   */
  private static void assertAllFound(DMatrixRMaj movie, int different) {
    Showings showings = Clips.search(Clips.compressed(movie, 0.03), SPAN);
    Map<Double, Integer> sources = new HashMap<>();
    for (int t : Rows.all(movie.numRows)) {
      assertThat(showings.source(t))
          .isEqualTo(sources.computeIfAbsent(movie.get(t, 0), unused -> showings.source(t)));
    }
    assertThat(Set.copyOf(sources.values()).size()).isGreaterThan(different / 2);
  }

  @ParameterizedTest
  @CsvSource({"30,8,3", "24,15,3", "20,30,12", "6,60,40"})
  void shortOrSlowClipsAreKnownByTheirCuts(int clips, int length, double sigma) {
    DMatrixRMaj movie =
        new Designs(random).shuffled(clips, 6, () -> Clips.smooth(length, 64, sigma, random));
    assertAllFound(movie, clips * length);
  }

  @ParameterizedTest
  @CsvSource({"40,1,800", "40,2,1600", "40,3,120", "3,12,36"})
  void picturesThatRecurInAFreshOrderAreStillsOnlyIfHeld(int pictures, int length, int distinct) {
    DMatrixRMaj movie =
        new Designs(random)
            .shuffled(pictures, 20, () -> Clips.held(Dense.gaussian(1, 64, random), length));

    ReplaySearch search = Clips.searched(Clips.compressed(movie, 0.03), SPAN);

    assertThat(search.replays()).isSameAs(Showings.ALL_NEW);
    assertThat(search.replaysAndStills().distinctAmong(Rows.all(movie.numRows)))
        .isBetween(distinct, distinct + length);
  }

  @Test
  void oneFlashedPictureIsNoPauseButAReadyMadeBlankIs() {
    DMatrixRMaj picture = Clips.held(Dense.gaussian(1, 64, random), 15);
    DMatrixRMaj flashed =
        Clips.joined(
            IntStream.range(0, 30)
                .mapToObj(k -> Dense.stack(picture, new DMatrixRMaj(random.nextInt(10, 40), 64)))
                .toList());
    Showings showings = Clips.search(flashed, SPAN);
    assertThat(
            IntStream.range(0, flashed.numRows)
                .filter(t -> flashed.get(t, 0) != 0)
                .map(showings::source))
        .containsOnly(0);
    DMatrixRMaj paused =
        Clips.joined(
            IntStream.range(0, 10)
                .mapToObj(k -> Dense.stack(picture, Clips.noise(200, 64, random)))
                .toList());
    assertThat(Clips.search(paused, SPAN)).isSameAs(Showings.ALL_NEW);
  }

  @Test
  void anImageIsACopyAtAnotherBrightnessAndContrast() {
    DMatrixRMaj images = Dense.gaussian(100, 64, random);
    DMatrixRMaj changed = images.copy();
    Arrays.setAll(changed.data, at -> 0.5 + 0.7 * images.data[at]);
    Showings showings =
        ImageCopies.among(Clips.sketches(Dense.stack(images, changed)), Showings.ALL_NEW);
    assertThat(IntStream.range(0, 200).map(showings::source))
        .isEqualTo(IntStream.range(0, 200).mapToObj(i -> i % 100).toList());
  }

  @Test
  void aFewSlowFlashesAreReplays() {
    DMatrixRMaj flash = Clips.held(DMatrixRMaj.wrap(2, 1, new double[] {1, -1}), 60);
    assertThat(distinct(Designs.times(12, flash))).isLessThan(200);
  }

  @Test
  void aPauseGoesWithTheClipBeforeItAndADroppedFrameHidesNothing() {
    DMatrixRMaj clip = Clips.smooth(300, 64, 1, random);
    DMatrixRMaj dropped = Dense.rows(clip, IntStream.range(0, 300).filter(t -> t != 100).toArray());
    Showings showings = in(clip, new DMatrixRMaj(20, 64), dropped, new DMatrixRMaj(50, 64));
    assertThat(IntStream.of(370, 520, 624, 660).map(showings::source))
        .containsExactly(50, 201, 300, 300);
  }

  @Test
  void aLongStillIsOneSourceAndRowsThatRecurAloneAreCopies() {
    DMatrixRMaj pictures = Dense.gaussian(50, 16, random);
    Showings once = in(Clips.held(pictures, 100));
    assertThat(once.source(299)).isEqualTo(200);
    assertThat(once.replayedAmong(Rows.all(5000))).isZero();

    int[] order = Rows.shuffled(Rows.all(50), random);
    Showings rows = Clips.search(Dense.stack(pictures, Dense.rows(pictures, order)), 1);
    assertThat(IntStream.range(50, 100).map(rows::source).toArray()).isEqualTo(order);
  }

  @Property(seed = "1", tries = 30)
  void imagesAreCopiesIfAComparisonOfAllPairsSaysSo(@ForAll long seed) {
    SplittableRandom own = new SplittableRandom(seed);
    DMatrixRMaj images =
        Clips.compressed(
            Dense.rows(Dense.gaussian(200, 64, own), own.ints(300, 0, 200).toArray()), 0.06);
    Showings showings = ImageCopies.among(Clips.sketches(images), Showings.ALL_NEW);
    for (int image : Rows.all(300)) {
      int first =
          IntStream.range(0, 300)
              .filter(other -> Dense.squaredDistance(images, image, images, other) < 4)
              .findFirst()
              .orElseThrow();
      assertThat(showings.source(image)).isEqualTo(first);
    }
  }

  @Test
  void aMovingAverageShowsItsWindowButADriftDoesNot() {
    DMatrixRMaj white = Dense.gaussian(6200, 16, random);
    DMatrixRMaj averaged = new DMatrixRMaj(6000, 16);
    Arrays.setAll(
        averaged.data,
        at -> IntStream.range(0, 200).mapToDouble(lag -> white.data[at + 16 * lag]).sum());
    assertThat(FeatureWindow.of(Clips.sketches(averaged))).isBetween(160, 240);
    assertThat(FeatureWindow.of(Clips.sketches(white))).isOne();
    Arrays.setAll(white.data, at -> white.data[at] + at / 10_000.0);
    assertThat(FeatureWindow.of(Clips.sketches(white))).isOne();
  }
}
