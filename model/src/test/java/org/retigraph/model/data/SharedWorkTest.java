package org.retigraph.model.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedWorkTest {
  private final SharedWork shared = new SharedWork();

  @Test
  void manyThreadsGetOneResult() {
    AtomicInteger made = new AtomicInteger();
    assertThat(
            IntStream.range(0, 50)
                .parallel()
                .mapToObj(k -> shared.get(Integer.class, "key", made::incrementAndGet)))
        .containsOnly(1);
  }

  @Test
  void anotherKeyReplacesTheResult() {
    shared.get(String.class, 1, () -> "first");
    assertThat(shared.get(String.class, 2, () -> "second")).isEqualTo("second");
    assertThat(shared.get(String.class, 1, () -> "again")).isEqualTo("again");
  }

  @Test
  void eachCallerMeetsAFailureItself() {
    Supplier<String> refused =
        () -> {
          throw new DataException("too large");
        };
    for (int caller = 0; caller < 2; caller++) {
      assertThatThrownBy(() -> shared.get(String.class, 1, refused))
          .isInstanceOf(DataException.class);
    }
  }
}
