package org.retigraph.extractors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LineFilterTest {
  /** Rows with a run of random weights, of any length and in any place. */
  private static double[][] randomBands(int inputs, int outputs, SplittableRandom random) {
    double[][] full = new double[outputs][inputs];
    for (double[] row : full) {
      int from = random.nextInt(inputs);
      IntStream.rangeClosed(from, random.nextInt(from, inputs))
          .forEach(i -> row[i] = random.nextDouble(-1, 1));
    }
    return full;
  }

  private static LineFilter of(double[][] full) {
    return LineFilter.ofRows(full[0].length, full.length, output -> full[output]);
  }

  @Property
  void aSeparableFilterEqualsTheFullDoubleSum(
      @ForAll @IntRange(min = 1, max = 21) int width,
      @ForAll @IntRange(min = 1, max = 14) int height,
      @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[][] across = randomBands(width, 5, random);
    double[][] down = randomBands(height, 4, random);
    Frame frame = TestMovies.blobs(new FrameSize(width, height), 1, seed).get(0);
    ImageFilter map = new ImageFilter(of(across), of(down));
    float[] fast = map.standardised(frame, 3, 255);
    for (int i = 0; i < fast.length; i++) {
      double sum = 0;
      for (int j = 0; j < width * height; j++) {
        sum += down[i / 5][j / width] * across[i % 5][j % width] * frame.pixels()[j];
      }
      assertThat((double) fast[i]).isCloseTo((sum - 3) / 255, within(1e-4));
      assertThat(map.at(frame::at, i / 5, i % 5)).isCloseTo(sum, within(1e-2));
    }
  }

  @Property
  void composingEqualsApplyingInTurn(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    LineFilter first = of(randomBands(11, 8, random));
    LineFilter second = of(randomBands(8, 5, random));
    for (int output = 0; output < 5; output++) {
      assertThat(first.then(second).at(output, Math::sin))
          .isCloseTo(second.at(output, i -> first.at(i, Math::sin)), within(1e-5));
    }
  }

  @Test
  void enlargingBlendsTwoSamplesAndShrinkingWidensTheTriangle() {
    float[] enlarged = new float[4];
    LineFilter.resize(2, 4, 0, 4).apply(new float[] {0, 8}, enlarged);
    assertThat(enlarged).containsExactly(0, 2, 6, 8);
    float[] shrunk = new float[2];
    LineFilter.resize(4, 2, 0, 2).apply(new float[] {0, 0, 7, 0}, shrunk);
    assertThat(shrunk).containsExactly(new float[] {1, 3}, within(1e-6f));
  }

  @Test
  void aLongConvolutionEqualsItsOutputsOneByOne() {
    LineFilter filter =
        LineFilter.ofRows(
            203,
            200,
            output -> {
              double[] row = new double[203];
              row[output] = output < 3 || output > 190 ? output + 1 : 2;
              row[output + 3] = -5;
              return row;
            });
    float[] line = new float[203];
    for (int i = 0; i < line.length; i++) {
      line[i] = i * i % 17;
    }
    float[] result = line.clone();
    filter.apply(line, result);
    for (int output = 0; output < 200; output++) {
      assertThat((double) result[output]).isEqualTo(filter.at(output, i -> line[i]));
    }
  }
}
