package org.retigraph.extractors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every extractor promises. */
public abstract class ExtractorContract<S extends Record> {
  private static final int EXTRA_FRAMES = 4;

  protected abstract ExtractorProvider<S> provider();

  protected S settings() {
    return provider().defaults();
  }

  /** Odd and not square, to catch swapped axes. */
  protected FrameSize size() {
    return new FrameSize(53, 37);
  }

  private Extractor extractor() {
    return provider().create(settings(), size());
  }

  private List<Frame> frames(long seed) {
    return TestMovies.blobs(size(), extractor().window() + EXTRA_FRAMES, seed);
  }

  private float[][] extract(List<Frame> frames) {
    return new Extraction(Movie.of(frames), extractor(), false)
        .all(1).stream().map(FeatureVector::values).toArray(float[][]::new);
  }

  @Test
  void isFoundAsAService() {
    assertThat(ServiceLoader.load(ExtractorProvider.class).stream().map(p -> p.get().name()))
        .containsOnlyOnce(provider().name());
  }

  @Test
  void layoutNamesEachFeatureOnceAndStaysInsideTheWindowAndFrame() {
    Extractor extractor = extractor();
    assertThat(extractor.layout().features().stream().map(Feature::name)).doesNotHaveDuplicates();
    for (Feature feature : extractor.layout().features()) {
      if (feature.lag() != null) {
        assertThat(feature.lag()).isLessThan(extractor.window());
      }
      if (feature.region() != null) {
        assertThat(feature.region().row()).isBetween(-0.5, size().height() - 0.5);
        assertThat(feature.region().column()).isBetween(-0.5, size().width() - 0.5);
      }
    }
  }

  @Test
  void vectorsDependOnTheirOwnWindowAlone() {
    List<Frame> frames = frames(1);
    float[][] streamed = extract(frames);
    int window = extractor().window();
    assertThat(streamed).hasNumberOfRows(EXTRA_FRAMES + 1);
    for (int start : new int[] {0, 1, EXTRA_FRAMES}) {
      assertThat(extract(frames.subList(start, start + window))[0]).isEqualTo(streamed[start]);
    }
  }

  @Test
  void changingLaterFramesDoesNotChangeAVector() {
    List<Frame> changed = new ArrayList<>(frames(1).subList(0, extractor().window()));
    changed.addAll(frames(2).subList(0, EXTRA_FRAMES));
    float[][] before = extract(frames(1));
    float[][] after = extract(changed);
    assertThat(after[0]).isEqualTo(before[0]);
    assertThat(after[EXTRA_FRAMES]).isNotEqualTo(before[EXTRA_FRAMES]);
  }

  @Test
  void streamsOnSeveralThreadsAgreeAndLeaveTheFramesAlone() {
    List<Frame> frames = frames(3);
    Extraction extraction = new Extraction(Movie.of(frames), extractor(), false);
    List<List<FeatureVector>> results =
        IntStream.range(0, 2).parallel().mapToObj(i -> extraction.all(2)).toList();
    assertThat(results.get(0)).usingRecursiveComparison().isEqualTo(results.get(1));
    assertThat(frames).usingRecursiveComparison().isEqualTo(frames(3));
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 255})
  void uniformFrozenMovieGivesFiniteValues(float grey) {
    float[] values =
        extract(Collections.nCopies(extractor().window(), TestMovies.uniform(size(), grey)))[0];
    assertThat(IntStream.range(0, values.length).filter(i -> Float.isFinite(values[i])).count())
        .isEqualTo(extractor().layout().size());
  }
}
