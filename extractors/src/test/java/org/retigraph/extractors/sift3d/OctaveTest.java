package org.retigraph.extractors.sift3d;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.TestMovies;

/** Compares the shared, composed and lazy pyramid with one that is blurred voxel by voxel. */
class OctaveTest {
  @ParameterizedTest
  @CsvSource({"37, 34, 32", "18, 95, 17"})
  void levelsAndCandidatesEqualThoseOfThePlainPyramid(int width, int height, int window) {
    FrameSize size = new FrameSize(width, height);
    List<Frame> frames = TestMovies.blobs(size, window, 5);
    Pyramid pyramid = new Pyramid(size, window);
    List<BlurredFrame> blurred =
        frames.stream().map(frame -> new BlurredFrame(pyramid, frame, null)).toList();
    Volume lowest =
        Volume.of(new int[] {width, height, window}, at -> frames.get(at[2]).at(at[1], at[0]))
            .blurred(1.15, Pyramid.sigma(0, -1), 1);
    Set<Candidate> expected = new HashSet<>();
    Set<Candidate> found = new HashSet<>();
    for (int index = 0; index < pyramid.octaves(); index++) {
      List<Volume> levels = new ArrayList<>(List.of(lowest));
      for (int level = 0; level <= 4; level++) {
        levels.add(
            levels
                .get(level)
                .blurred(Pyramid.sigma(0, level - 1), Pyramid.sigma(0, level), 1 << index));
      }
      Octave octave = new Octave(pyramid, blurred, index, null);
      Volume top = levels.get(4);
      assertThat(
              top.places()
                  .mapToDouble(at -> Math.abs(top.at(at) - octave.slice(3, at[1])[at[2]][at[0]]))
                  .max()
                  .orElseThrow())
          .isLessThan(1e-3);
      for (int level = 0; level <= 2; level++) {
        expected.addAll(candidates(levels, index, level));
      }
      IntStream.range(0, octave.height())
          .forEach(
              y ->
                  octave.extremaInRow(y).stream()
                      .filter(octave::isExtremeInScale)
                      .forEach(found::add));
      lowest = levels.get(3).halved();
    }
    assertThat(found).isNotEmpty().isEqualTo(expected);
  }

  private static List<Candidate> candidates(List<Volume> levels, int octave, int level) {
    Volume finer = levels.get(level).minus(levels.get(level + 1));
    Volume here = levels.get(level + 1).minus(levels.get(level + 2));
    Volume coarser = levels.get(level + 2).minus(levels.get(level + 3));
    double least = 0.1 * Arrays.stream(here.values()).map(Math::abs).max().orElseThrow();
    return here.places()
        .filter(
            at ->
                IntStream.range(0, 3)
                    .allMatch(axis -> at[axis] > 0 && at[axis] < here.sides()[axis] - 1))
        .filter(
            at -> {
              DoubleSummaryStatistics others =
                  DoubleStream.concat(
                          DoubleStream.of(finer.at(at), coarser.at(at)),
                          IntStream.range(0, 6)
                              .mapToDouble(i -> here.along(at, i / 2, at[i / 2] + (i % 2) * 2 - 1)))
                      .summaryStatistics();
              return Math.abs(here.at(at)) > least
                  && (here.at(at) > others.getMax() || here.at(at) < others.getMin());
            })
        .map(at -> new Candidate(octave, level, at[0], at[1], at[2]))
        .toList();
  }

  /** Sides and places are (x, y, t). */
  private record Volume(int[] sides, double[] values) {
    static Volume of(int[] sides, ToDoubleFunction<int[]> value) {
      return new Volume(sides, new Volume(sides, null).places().mapToDouble(value).toArray());
    }

    Stream<int[]> places() {
      return IntStream.range(0, sides[0] * sides[1] * sides[2])
          .mapToObj(
              i -> new int[] {i % sides[0], i / sides[0] % sides[1], i / sides[0] / sides[1]});
    }

    double at(int... at) {
      return values[at[0] + sides[0] * (at[1] + sides[1] * at[2])];
    }

    double along(int[] at, int axis, int index) {
      int[] moved = at.clone();
      moved[axis] = index;
      return at(moved);
    }

    Volume minus(Volume other) {
      return of(sides, at -> at(at) - other.at(at));
    }

    Volume halved() {
      return of(
          Arrays.stream(sides).map(side -> side / 2).toArray(),
          at -> at(2 * at[0], 2 * at[1], 2 * at[2]));
    }

    Volume blurred(double from, double to, int unit) {
      double sigma = Math.sqrt(to * to - from * from);
      return pass(0, sigma, unit).pass(1, sigma, unit).pass(2, sigma, unit);
    }

    private Volume pass(int axis, double sigma, int unit) {
      int reach = (int) Math.ceil(3 * sigma);
      int last = sides[axis] - 1;
      return of(
          sides,
          at -> {
            double sum = 0;
            double total = 0;
            for (int k = -reach; k <= reach; k++) {
              double p = at[axis] + (double) k / unit;
              p = p <= -1 ? -p : p >= last ? 2 * last - p - 0.1 : p;
              int j = (int) p;
              double weight = Math.exp(-k * k / (2 * sigma * sigma));
              sum +=
                  weight * ((1 - (p - j)) * along(at, axis, j) + (p - j) * along(at, axis, j + 1));
              total += weight;
            }
            return sum / total;
          });
    }
  }
}
