package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

/**
 * Simulated stimuli of the kinds that labs show, at 30 Hz on a square screen, one frame in each
 * row.
 */
public record Designs(SplittableRandom random) {
  public static final int SIDE = 8;
  public static final int PIXELS = SIDE * SIDE;

  /** A picture, by the distance from the screen's middle along some direction and by the frame. */
  private interface Wave {
    double at(double place, int frame);
  }

  /** The design of a name. */
  public DMatrixRMaj named(String name) {
    return switch (name) {
      case "checkerboard" -> noise(2400);
      case "binary-flicker" -> fullField(Clips.held(Clips.noise(1200, 1, random), 2));
      case "slow-flicker-and-frozen" ->
          fullField(
              Clips.held(
                  Dense.stack(Clips.noise(900, 1, random), times(2, Clips.noise(100, 1, random))),
                  4));
      case "sparse-noise" -> sparseNoise(1500);
      case "flashed-gratings" -> flashedGratings();
      case "wandering-bar" -> wanderingBar(5000, 3);
      case "drifting-gratings" -> inEightDirections((place, t) -> Math.sin(place * 0.9 - t * 0.4));
      case "sweeping-bars" ->
          inEightDirections(
              (place, t) -> Math.max(0, Math.min(1, 2 - Math.abs(place - 0.3 * (t - 25)))));
      case "steps" -> steps(12);
      case "chirp" -> times(5, chirp());
      case "faint-noise-and-steps" ->
          Dense.stack(Dense.scaleRows(withFrozen(500, 100), t -> 0.15), steps(6));
      case "frozen-noise" -> withFrozen(200, 200);
      case "short-clips" -> shuffled(24, 4, () -> Clips.smooth(30, PIXELS, 3, random));
      case "stills" -> shuffled(80, 3, () -> Clips.held(noise(1), 12));
      case "stills-and-grey" ->
          shuffled(60, 3, () -> Dense.stack(Clips.held(noise(1), 10), grey(10)));
      case "faded-stills" ->
          shuffled(
              50,
              3,
              () ->
                  Dense.stack(
                      Dense.scaleRows(
                          Clips.held(noise(1), 30),
                          t -> Math.min(1, Math.min(t + 1, 30 - t) / 6.0)),
                      grey(15)));
      case "grainy-stills" -> Clips.compressed(named("stills"), 0.15);
      case "jittered" -> jittered(400, 5);
      default -> throw new IllegalArgumentException(name);
    };
  }

  public DMatrixRMaj noise(int frames) {
    return Clips.noise(frames, PIXELS, random);
  }

  private static DMatrixRMaj grey(int frames) {
    return new DMatrixRMaj(frames, PIXELS);
  }

  public static DMatrixRMaj times(int count, DMatrixRMaj clip) {
    return Clips.joined(Collections.nCopies(count, clip));
  }

  private static DMatrixRMaj fullField(DMatrixRMaj levels) {
    DMatrixRMaj movie = grey(levels.numRows);
    Arrays.setAll(movie.data, at -> levels.data[Math.floorDiv(at, PIXELS)]);
    return movie;
  }

  public static DMatrixRMaj steps(int cycles) {
    return fullField(times(cycles, Clips.held(DMatrixRMaj.wrap(2, 1, new double[] {1, -1}), 45)));
  }

  /** A step, and then a flicker that gets faster. */
  public static DMatrixRMaj chirp() {
    double[] sweep = IntStream.range(0, 240).mapToDouble(t -> Math.sin(t * t * 0.002)).toArray();
    return Clips.joined(
        List.of(grey(40), steps(1), grey(40), fullField(DMatrixRMaj.wrap(240, 1, sweep))));
  }

  private DMatrixRMaj withFrozen(int fresh, int frozen) {
    DMatrixRMaj again = noise(frozen);
    return Clips.joined(
        IntStream.range(0, 4).mapToObj(k -> Dense.stack(noise(fresh), again)).toList());
  }

  /** One bright or dark square at a time, for 0.1 s. */
  public DMatrixRMaj sparseNoise(int squares) {
    DMatrixRMaj pictures = grey(squares);
    IntStream.range(0, squares)
        .forEach(t -> pictures.set(t, random.nextInt(PIXELS), random.nextBoolean() ? 1 : -1));
    return Clips.held(pictures, 3);
  }

  private static DMatrixRMaj shown(double angle, int frames, Wave wave) {
    DMatrixRMaj movie = grey(frames);
    double middle = (SIDE - 1) / 2.0;
    Arrays.setAll(
        movie.data,
        at ->
            wave.at(
                (at % SIDE - middle) * Math.cos(angle)
                    + (Math.floorDiv(at, SIDE) % SIDE - middle) * Math.sin(angle),
                at / PIXELS));
    return movie;
  }

  private DMatrixRMaj flashedGratings() {
    return Clips.joined(
        IntStream.range(0, 1500)
            .mapToObj(
                k -> {
                  double frequency = 0.5 * (1 + random.nextInt(3));
                  double phase = random.nextInt(4) * Math.PI / 2;
                  return shown(
                      random.nextInt(8) * Math.PI / 8,
                      2,
                      (place, t) -> Math.sin(frequency * place + phase));
                })
            .toList());
  }

  /** An upright bar, whose place is noise that is blurred over {@code sigma} frames. */
  public DMatrixRMaj wanderingBar(int frames, double sigma) {
    double[] places = Clips.smooth(frames, 1, sigma, random).data;
    return shown(0, frames, (place, t) -> Math.exp(-Math.pow(place - 1.8 * places[t], 2)));
  }

  /** Five trials of each direction in random order, each of 50 frames and then 15 of grey. */
  private DMatrixRMaj inEightDirections(Wave wave) {
    Iterator<Integer> directions = IntStream.range(0, 8).iterator();
    return shuffled(
        8, 5, () -> Dense.stack(shown(directions.next() * Math.PI / 4, 50, wave), grey(15)));
  }

  public DMatrixRMaj shuffled(int clips, int showings, Supplier<DMatrixRMaj> clip) {
    List<DMatrixRMaj> all = Stream.generate(clip).limit(clips).toList();
    return Clips.joined(
        IntStream.range(0, showings)
            .flatMap(k -> Arrays.stream(Rows.shuffled(Rows.all(clips), random)))
            .mapToObj(all::get)
            .toList());
  }

  /** One clip that is smooth in space and time, shown each time up to two pixels aside. */
  public DMatrixRMaj jittered(int frames, int showings) {
    int blur = 3;
    int side = SIDE + 2 + blur;
    DMatrixRMaj scene = Clips.smooth(frames, side * side, 1.5, random);
    List<DMatrixRMaj> parts = new ArrayList<>();
    for (int offset : Rows.sample(Rows.all(9), showings, random)) {
      DMatrixRMaj part = grey(frames);
      for (int k : Rows.all(blur * blur)) {
        int corner = (offset / 3 + k / blur) * side + offset % 3 + k % blur;
        Arrays.setAll(
            part.data,
            at ->
                part.data[at]
                    + scene.get(at / PIXELS, corner + at / SIDE % SIDE * side + at % SIDE) / blur);
      }
      parts.add(part);
    }
    return Clips.joined(parts);
  }
}
