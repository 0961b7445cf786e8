package org.retigraph.model.trains;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class QuantilesTest {
  @Test
  void ratesKeepTheirOrderAndTakeTheOthersValues() {
    float[] like = {9, 0, 4, 2};
    assertThat(Quantiles.matched(new float[] {0.3f, 0.1f, 0, 0.2f}, like))
        .containsExactly(9, 2, 0, 4);
    assertThat(Quantiles.matched(new float[] {1, 5, 1, 1}, like)).containsExactly(2, 9, 2, 2);
    assertThat(like).containsExactly(9, 0, 4, 2);
  }
}
