package org.retigraph.model.rate.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommonSurroundTest {
  private static CommonSurround of(int cells, IntToDoubleFunction weight) {
    SplittableRandom random = new SplittableRandom(1);
    return CommonSurround.of(
        IntStream.range(0, cells)
            .mapToObj(
                cell ->
                    List.of(
                        new CellFrames.Sum(weight.applyAsDouble(cell) + random.nextGaussian(), 1)))
            .toList());
  }

  @Test
  void showsASurroundThatNoSingleCellDoes() {
    assertThat(of(48, cell -> -1.2).means()).containsExactly(new double[] {-1.2}, within(0.4));
  }

  @Test
  void isNotMadeOfNoiseOrOfAFewCells() {
    assertThat(of(48, cell -> 0).means()).isEmpty();
    assertThat(of(48, cell -> cell < 4 ? -20 : 0).means()).isEmpty();
    assertThat(of(5, cell -> -20).means()).isEmpty();
  }
}
