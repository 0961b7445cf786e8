package org.retigraph.extractors.dog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.TestMovies;

class DogTest extends ExtractorContract<DogSettings> {
  private static final FrameSize SIZE = new FrameSize(48, 24);

  @Override
  protected DogProvider provider() {
    return new DogProvider();
  }

  /** The response by feature name to a spot on grid row 2, column 7, flashed some frames ago. */
  private Map<String, Float> flash(float grey, int ago) {
    Extractor dog = provider().create(settings(), SIZE);
    List<Frame> frames =
        new ArrayList<>(Collections.nCopies(dog.window(), TestMovies.uniform(SIZE, 127.5f)));
    Frame spot = TestMovies.uniform(SIZE, 127.5f);
    for (int row = 8; row < 12; row++) {
      Arrays.fill(spot.pixels(), row * 48 + 28, row * 48 + 32, grey);
    }
    frames.set(dog.window() - 1 - ago, spot);
    float[] values = new Extraction(Movie.of(frames), dog, false).all(1).get(0).values();
    return IntStream.range(0, values.length)
        .boxed()
        .collect(Collectors.toMap(i -> dog.layout().features().get(i).name(), i -> values[i]));
  }

  private static String strongest(Map<String, Float> response) {
    return Collections.max(response.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  @Test
  void brightSpotsDriveOnAndDarkSpotsOffAtTheirPlaceAndLag() {
    assertThat(strongest(flash(255, 4))).isEqualTo("on_lag4_y2_x7");
    assertThat(strongest(flash(0, 2))).isEqualTo("off_lag2_y2_x7");
  }

  @Test
  void surroundAndReboundHaveTheOppositeSign() {
    Map<String, Float> response = flash(255, 4);
    assertThat(response.get("off_lag4_y2_x9")).isPositive();
    assertThat(response.get("on_lag4_y2_x9")).isZero();
    assertThat(response.get("off_lag0_y2_x7")).isPositive();
    assertThat(response.get("on_lag0_y2_x7")).isZero();
  }
}
