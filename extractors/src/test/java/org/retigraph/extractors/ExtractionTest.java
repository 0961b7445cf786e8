package org.retigraph.extractors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ExtractionTest {
  /** Frame t is one pixel of value t, and a vector lists its window. */
  private static Extraction counting(int frames, int window, int chunk, boolean loop) {
    Extractor listing =
        Extractor.overWindows(
            window,
            Layout.numbered(window),
            seen -> {
              float[] values = new float[window];
              for (int i = 0; i < window; i++) {
                values[i] = seen.get(i).at(0, 0);
              }
              return FeatureVector.of(values);
            });
    return new Extraction(
        counter(frames), new Chunked(window, listing.layout(), chunk, listing), loop);
  }

  private static Movie counter(int frames) {
    return Movie.of(
        IntStream.range(0, frames).mapToObj(t -> new Frame(1, 1, new float[] {t})).toList());
  }

  private record Chunked(int window, Layout layout, int chunkLength, Extractor inner)
      implements Extractor {
    @Override
    public FeatureStream open() {
      return inner.open();
    }
  }

  @Property(seed = "1")
  void eachVectorSeesItsOwnWindowHoweverTheWorkIsCut(
      @ForAll @IntRange(min = 1, max = 9) int window,
      @ForAll @IntRange(max = 20) int extra,
      @ForAll @IntRange(min = 1, max = 7) int chunk,
      @ForAll @IntRange(min = 1, max = 3) int threads,
      @ForAll boolean loop) {
    int frames = window + extra;
    List<FeatureVector> vectors = counting(frames, window, chunk, loop).all(threads);
    assertThat(vectors).hasSize(loop ? frames : extra + 1);
    for (int i = 0; i < vectors.size(); i++) {
      int oldest = loop ? i - window + 1 : i;
      for (int k = 0; k < window; k++) {
        assertThat(vectors.get(i).values()[k]).isEqualTo(Math.floorMod(oldest + k, frames));
      }
    }
  }

  @Test
  void chunksCanBeLeftOut() {
    Extraction extraction = counting(20, 3, 4, true);
    List<Chunk> chunks = extraction.chunks();
    List<float[]> firsts = new ArrayList<>();
    extraction.run(
        List.of(chunks.get(2), chunks.get(chunks.size() - 1)),
        1,
        (chunk, vectors) -> firsts.add(vectors.get(0).values()));
    assertThat(firsts).containsExactly(new float[] {8, 9, 10}, new float[] {18, 19, 0});
  }

  @Test
  void refusesAMovieShorterThanTheWindow() {
    assertThatThrownBy(() -> counting(3, 5, 4, true))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("3 frames", "needs 5");
  }

  @Test
  void refusesAnExtractorThatBreaksItsLayoutOrGivesNaN() {
    Extractor wide = Extractor.overWindows(1, Layout.numbered(1), seen -> FeatureVector.of(1, 2));
    Extractor nan =
        Extractor.overWindows(1, Layout.numbered(1), seen -> FeatureVector.of(Float.NaN));
    assertThatThrownBy(() -> new Extraction(counter(2), wide, false).all(2))
        .hasMessageContaining("2 values");
    assertThatThrownBy(() -> new Extraction(counter(2), nan, false).all(2))
        .hasMessageContaining("NaN for feature 0 of frame 0");
  }
}
