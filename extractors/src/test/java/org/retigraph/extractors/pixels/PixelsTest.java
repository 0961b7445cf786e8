package org.retigraph.extractors.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.TestMovies;

class PixelsTest extends ExtractorContract<PixelsProvider.Settings> {
  @Override
  protected PixelsProvider provider() {
    return new PixelsProvider();
  }

  @Test
  void smallFramesAreKeptAsTheyAreAndTheLayoutSaysWhere() {
    FrameSize size = new FrameSize(5, 3);
    List<Frame> frames = TestMovies.blobs(size, 2, 0);
    Extractor extractor = provider().create(new PixelsProvider.Settings(2, 16), size);
    float[] values = new Extraction(Movie.of(frames), extractor, false).all(1).get(0).values();
    assertThat(values).hasSize(30);
    for (int i = 0; i < values.length; i++) {
      Feature feature = extractor.layout().features().get(i);
      assertThat(values[i])
          .isEqualTo(
              frames
                  .get(1 - feature.lag())
                  .at((int) feature.region().row(), (int) feature.region().column()));
    }
  }

  @Test
  void eachPlaneIsDescribedInTurnAndNamed() {
    Frame frame = new Frame(2, 1, new float[2], List.of(new float[] {1, 2}, new float[] {3, 4}));
    Extractor pixels =
        provider().create(new PixelsProvider.Settings(1, 2), frame.size(), List.of("uv", "green"));
    assertThat(new Extraction(Movie.of(List.of(frame)), pixels, false).all(1).get(0).values())
        .containsExactly(1, 2, 3, 4);
    assertThat(pixels.layout().features().get(3).name()).isEqualTo("green_lag0_y0_x1");
    assertThat(pixels.layout().features())
        .extracting(Feature::channel)
        .containsExactly("uv", "uv", "green", "green");
  }
}
