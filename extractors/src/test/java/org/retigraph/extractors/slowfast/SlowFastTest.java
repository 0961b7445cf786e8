package org.retigraph.extractors.slowfast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorContract;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.ReferenceArrays;
import org.retigraph.extractors.TestMovies;
import org.retigraph.extractors.TestVectors;
import org.retigraph.extractors.checkpoint.Checkpoint;

/** The weights here are seeded random stand-ins, in files laid out like the official one. */
class SlowFastTest extends ExtractorContract<SlowFastSettings> {
  private static final Path STAND_IN = TestVectors.resource("standin_zip.pyth");

  @Override
  protected SlowFastProvider provider() {
    return new SlowFastProvider();
  }

  @Override
  protected SlowFastSettings settings() {
    return SlowFastSettings.of(Optional.of(STAND_IN));
  }

  @Test
  void withoutWeightsItSaysHowToGetThem() {
    assertThatThrownBy(() -> provider().create(provider().defaults(), size()))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(
            "retigraph fetch slowfast-r50",
            "slowfast.weights=SLOWFAST_8x8_R50.pyth",
            "https://",
            "SHA-256 454f39e1");
  }

  /** Frames of 256 rows are only cropped, so the layout alone says which pixels a value sees. */
  @ParameterizedTest
  @CsvSource({"1, 31, 21", "3, 10, 9"})
  void equalsADirectConvolutionAtThePlacesInTheLayout(
      int channelStride, int timeStride, int spaceStride) {
    FrameSize size = new FrameSize(266, 256);
    List<Frame> frames = TestMovies.blobs(size, 32, 1);
    SlowFastSettings settings =
        new SlowFastSettings(Optional.of(STAND_IN), channelStride, timeStride, spaceStride);
    float[] values = TestVectors.extract(provider(), settings, frames).get(0).values();
    List<Feature> features = provider().create(settings, size).layout().features();
    List<StemChannel> channels = StemChannel.read(STAND_IN, 1, false);
    for (int i = 0; i < values.length; i++) {
      Feature feature = features.get(i);
      StemChannel channel = channels.get(Integer.parseInt(feature.channel().substring(1)));
      double most = 0;
      for (int pooled = 0; pooled < 9; pooled++) {
        int y = (int) feature.region().row() + 2 * (pooled / 3 - 1);
        int x = (int) feature.region().column() - 5 + 2 * (pooled % 3 - 1);
        if (y >= 0 && x >= 0) {
          most =
              Math.max(
                  most,
                  channel.gain() * convolve(frames, channel, 31 - feature.lag(), y, x)
                      + channel.bias());
        }
      }
      assertThat((double) values[i]).isCloseTo(most, within(1e-4));
    }
  }

  /** At the frame's centre and the window's start, where only the three oldest frames count. */
  @Test
  void eachPlaneMeetsItsOwnWeights() {
    FrameSize size = new FrameSize(256, 256);
    List<List<Frame>> planes =
        IntStream.range(0, 3).mapToObj(seed -> TestMovies.blobs(size, 3, seed)).toList();
    List<Frame> frames =
        IntStream.range(0, 32)
            .mapToObj(
                t ->
                    new Frame(
                        256,
                        256,
                        new float[size.pixels()],
                        planes.stream().map(plane -> plane.get(t % 3).pixels()).toList()))
            .toList();
    SlowFastSettings settings = new SlowFastSettings(Optional.of(STAND_IN), 1, 32, 32);
    float[] values =
        new Extraction(Movie.of(frames), provider().create(settings, size, Planes.RGB), false)
            .all(1)
            .get(0)
            .values();
    float[] weights =
        Checkpoint.read(
                STAND_IN,
                List.of(
                    new Checkpoint.Wanted(
                        "blocks.0.multipathway_blocks.1.conv.weight", List.of(8, 3, 5, 7, 7))))
            .get(0);
    float[] expected = new float[8];
    for (StemChannel channel : StemChannel.read(STAND_IN, 1, false)) {
      for (int pooled = 0; pooled < 9; pooled++) {
        double sum = 0;
        for (int k = 0; k < 3 * 245; k++) {
          int t = k / 49 % 5 - 2;
          if (t >= 0) {
            float level =
                planes
                    .get(k / 245)
                    .get(t)
                    .at(123 + 2 * (pooled / 3) + k / 7 % 7, 123 + 2 * (pooled % 3) + k % 7);
            sum += weights[channel.number() * 3 * 245 + k] * (level / 255.0 - 0.45) / 0.225;
          }
        }
        expected[channel.number()] =
            Math.max(expected[channel.number()], (float) (channel.gain() * sum + channel.bias()));
      }
    }
    assertThat(expected).isNotEqualTo(new float[8]);
    for (int channel = 0; channel < expected.length; channel++) {
      assertThat(values[4 * channel + 3]).isCloseTo(expected[channel], within(1e-4f));
    }
  }

  /** Row and column are those of the crop, which starts at the frame's column 5. */
  private static double convolve(
      List<Frame> frames, StemChannel channel, int time, int row, int column) {
    double sum = 0;
    for (int k = 0; k < channel.kernel().length; k++) {
      int t = time + k / 49 - 2;
      int y = row + k / 7 % 7 - 3;
      int x = column + k % 7 - 3;
      if (t >= 0 && t < 32 && Math.min(x, y) >= 0 && Math.max(x, y) < 256) {
        sum += channel.kernel()[k] * (frames.get(t).at(y, x + 5) / 255.0 - 0.45) / 0.225;
      }
    }
    return sum;
  }

  @ParameterizedTest
  @ValueSource(strings = {"standin_zip.pyth", "standin_legacy.pyth"})
  @Tag("reference")
  void matchesPyTorchVideo(String weights) {
    Movie movie = Movie.of(ReferenceArrays.frames("slowfast/movie.npy"));
    Extractor extractor =
        provider()
            .create(SlowFastSettings.of(Optional.of(TestVectors.resource(weights))), movie.size());
    double error =
        TestVectors.largestError(
            new Extraction(movie, extractor, true).all(2),
            ReferenceArrays.rows("slowfast/features.npy"));
    assertThat(error).isLessThan(1e-4);
  }
}
