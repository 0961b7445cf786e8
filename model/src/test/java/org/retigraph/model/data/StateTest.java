package org.retigraph.model.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class StateTest {
  @Test
  void indicesAreWholeAndInRange() {
    State state = State.EMPTY.with("whole", -1, 0, 4).with("part", 0.5);
    assertThat(state.indices("whole", -1, 5)).containsExactly(-1, 0, 4);
    assertThatThrownBy(() -> state.indices("whole", 0, 5)).hasMessageContaining("from 0 to 4");
    assertThatThrownBy(() -> state.indices("whole", -1, 4)).isInstanceOf(DataException.class);
    assertThatThrownBy(() -> state.indices("part", 0, 5)).isInstanceOf(DataException.class);
  }

  @Test
  void aCountIsOneNumberAboveZero() {
    State state = State.EMPTY.with("most", Integer.MAX_VALUE).with("zero", 0).with("two", 1, 2);
    assertThat(state.count("most")).isEqualTo(Integer.MAX_VALUE);
    assertThatThrownBy(() -> state.count("zero")).isInstanceOf(DataException.class);
    assertThatThrownBy(() -> state.count("two")).isInstanceOf(DataException.class);
  }

  @Test
  void rowsHaveTheShapeThatWasAskedFor() {
    State state = State.EMPTY.with("ragged", Floats.matrix(new float[][] {{1, 2}, {3}}));
    assertThat(state.rows("ragged", 2, 2)).isDeepEqualTo(new float[][] {{1, 2}, {3, 0}});
    assertThatThrownBy(() -> state.rows("ragged", 1, 4)).hasMessageContaining("is 2 x 2");
  }

  @Test
  void onlyFiniteValuesPassAsFinite() {
    State state = State.EMPTY.with("plain", 1, 2);
    assertThat(state.finite()).isSameAs(state);
    assertThatThrownBy(() -> state.with("odd", Double.NaN).finite()).hasMessageContaining("'odd'");
  }
}
