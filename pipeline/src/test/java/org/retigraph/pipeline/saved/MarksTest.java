package org.retigraph.pipeline.saved;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MarksTest {
  @Property(seed = "1", tries = 20)
  void theShareOfKnownRunsIsFoundWhereverTheyStand(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] trained = random.longs(random.nextInt(2000, 20_000), 0, 2).toArray();
    int from = random.nextInt(trained.length - 1500);
    long[] part = Arrays.copyOfRange(trained, from, from + 1500);
    long[] fresh = random.longs(1500, 0, 2).toArray();

    Marks marks = Marks.of(Arrays.stream(trained), 32);

    assertThat(marks.shareOf(Arrays.stream(part))).hasValue(1);
    assertThat(marks.shareOf(Arrays.stream(fresh)).orElseThrow()).isLessThan(0.02);
    assertThat(
            marks
                .shareOf(LongStream.concat(Arrays.stream(fresh), Arrays.stream(part)))
                .orElseThrow())
        .isCloseTo(0.5, within(0.15));
    assertThat(marks.shareOf(Arrays.stream(part, 0, 31))).isEmpty();
  }

  /** Stored models would no longer know their training data if these changed. */
  @Test
  void checksumsNeverChange() {
    assertThat(Marks.of(LongStream.of(1, 2, 3), 2).lowest()).isEqualTo("r/IVnlF+7cA=");
  }
}
