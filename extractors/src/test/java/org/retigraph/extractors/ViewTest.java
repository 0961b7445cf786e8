package org.retigraph.extractors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.dog.DogProvider;
import org.retigraph.extractors.pixels.Checks;
import org.retigraph.extractors.pixels.PixelsProvider;

class ViewTest {
  private static final FrameSize SIZE = new FrameSize(37, 23);
  private static final View CROP =
      View.whole(SIZE).then(new View.Step(new View.Span(3, 16, 16), new View.Span(5, 24, 24)));

  @Property(seed = "1")
  void eachCheckIsThePlainMeanOfItsPixels(
      @ForAll @IntRange(min = 2, max = 15) int height,
      @ForAll @IntRange(min = 1, max = 20) int width,
      @ForAll @IntRange(max = 99) int shift) {
    Checks checks = new Checks(height, width, shift % height, shift % width);
    Frame frame = TestMovies.blobs(SIZE, 1, shift).get(0);
    Frame seen = checks.of(SIZE).filter().apply(frame);
    double[] sums = new double[seen.pixels().length];
    int[] counts = new int[sums.length];
    for (int y = 0; y < SIZE.height(); y++) {
      for (int x = 0; x < SIZE.width(); x++) {
        int row = (y + (height - checks.top()) % height) / height;
        int column = (x + (width - checks.left()) % width) / width;
        sums[row * seen.width() + column] += frame.at(y, x);
        counts[row * seen.width() + column]++;
      }
    }
    for (int at = 0; at < sums.length; at++) {
      assertThat((double) seen.pixels()[at]).isCloseTo(sums[at] / counts[at], within(1e-3));
    }
  }

  @Test
  void anExtractorSeesWhatItWouldOfTheCroppedAndShrunkMovie() {
    View view = CROP.then(new Checks(2, 2, 0, 0).of(CROP.size()));
    List<Frame> whole = TestMovies.blobs(SIZE, 20, 1);
    List<Frame> small = whole.stream().map(view.filter()).toList();
    assertThat(small.get(0).at(1, 2))
        .isEqualTo(
            (whole.get(0).at(5, 9)
                    + whole.get(0).at(5, 10)
                    + whole.get(0).at(6, 9)
                    + whole.get(0).at(6, 10))
                / 4);
    DogProvider dog = new DogProvider();
    for (Extractor plain :
        List.of(
            dog.create(dog.defaults(), view.size()),
            new PixelsProvider().create(new PixelsProvider.Settings(2, 5), view.size()))) {
      List<FeatureVector> expected = new Extraction(Movie.of(small), plain, true).all(1);
      List<FeatureVector> actual =
          new Extraction(Movie.of(whole), ViewedExtractor.of(view, plain), true).all(2);
      for (int t = 0; t < expected.size(); t++) {
        assertThat(actual.get(t).values()).containsExactly(expected.get(t).values(), within(1e-3f));
      }
    }
  }

  @Test
  void checksKeepTheirPlaceOnTheScreenUnderACrop() {
    Checks checks = new Checks(4, 6, 1, 3);
    assertThat(checks.seenIn(CROP)).contains(new Checks(4, 6, 2, 4));
    assertThat(checks.seenIn(CROP).orElseThrow().inFrameOf(CROP)).isEqualTo(checks);
    View halved = CROP.then(new Checks(2, 2, 0, 0).of(CROP.size()));
    assertThat(checks.seenIn(halved)).contains(new Checks(2, 3, 1, 2));
    assertThat(new Checks(4, 6, 0, 3).seenIn(halved)).isEmpty();
    assertThat(new Checks(23, 6, 0, 3).seenIn(halved)).contains(new Checks(8, 3, 0, 2));
    View thirds = CROP.then(new Checks(3, 3, 0, 0).of(CROP.size()));
    assertThat(new Checks(19, 6, 0, 5).seenIn(thirds)).contains(new Checks(6, 2, 0, 0));
    assertThat(new Checks(10, 6, 0, 4).inFrameOf(CROP)).isEqualTo(new Checks(1, 6, 0, 3));
    assertThat(new Checks(16, 24, 0, 0).inFrameOf(CROP).seenIn(CROP))
        .contains(new Checks(16, 24, 0, 0));
  }

  @Test
  void placesAreGivenInTheWholeFrame() {
    View view = CROP.then(new Checks(4, 4, 0, 0).of(CROP.size()));
    Feature corner = Feature.named("f").withRegion(new Feature.Region(0, 1, 1, 1));
    Extractor extractor =
        ViewedExtractor.of(
            view,
            Extractor.overWindows(
                1,
                new Layout(List.of(corner)),
                frames ->
                    new FeatureVector(
                        new float[] {frames.get(0).width()},
                        List.of(new Keypoint(1, 0, 0, 0.5, List.of())),
                        false)));
    assertThat(extractor.layout().features().get(0).region())
        .isEqualTo(new Feature.Region(4.5, 10.5, 4, 4));
    try (FeatureStream stream = extractor.open()) {
      stream.push(TestMovies.uniform(SIZE, 1));
      assertThat(stream.describe().values()).containsExactly(6);
      assertThat(stream.describe().keypoints())
          .containsExactly(new Keypoint(10.5, 4.5, 0, 2, List.of()));
    }
  }
}
