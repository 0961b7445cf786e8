package org.retigraph.model.rate;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Vectors;

class RateExamplesTest {
  private final Recording recording = Recording.checkerboard(1, 20);

  @Test
  void refusesRowsOutOfOrderOrOutOfRange() {
    for (int[] rows : new int[][] {{3, 3}, {-1}, {19, 20}}) {
      assertThatThrownBy(() -> recording.examples(recording.stimuli(), rows))
          .hasMessageContaining("rows must ascend from 0 and stay under 20");
    }
  }

  @Test
  void refusesAStimulusThatDoesNotFitTheLayout() {
    assertThatThrownBy(() -> recording.examples(List.of(Vectors.of(new float[20][2])), new int[0]))
        .hasMessage("the layout has 30 features, but a stimulus has 2");
  }
}
