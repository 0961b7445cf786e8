package org.retigraph.pipeline.stage.extract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.model.data.Edges;

class LayoutGridTest {
  @Test
  void joinsNeighboursWithinOneLagOfOneExtractor() {
    Layout pixels =
        new PixelsProvider()
            .create(new PixelsProvider.Settings(2, 2), new FrameSize(2, 2))
            .layout();
    Edges edges =
        LayoutGrid.of(
            Stream.of(Layout.numbered(2), pixels)
                .map(layout -> new FeatureInfo("part", 9, 1, 2, layout, Optional.empty()))
                .toList());
    assertThat(edges.from()).containsExactly(2, 2, 3, 4, 6, 6, 7, 8);
    assertThat(edges.to()).containsExactly(3, 4, 5, 5, 7, 8, 9, 9);
  }
}
