package org.retigraph.extractors.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.TestMovies;
import org.retigraph.testing.Programs;
import org.retigraph.testing.ReferenceData;

class VideoTest {
  private static final FrameSize SIZE = new FrameSize(200, 120);
  private static final int FRAMES = 30;

  @TempDir Path folder;

  /** The ffmpeg command makes the clips, and its grey output is the yardstick. */
  private Path ffmpeg(String arguments, String output) throws Exception {
    return Programs.ffmpeg(folder, arguments, output);
  }

  private Path clip(String options, String name) throws Exception {
    return ffmpeg(
        "-f lavfi -i testsrc2=size=200x120:rate=60000/1001 -frames:v " + FRAMES + " " + options,
        name);
  }

  private static double largestDifference(List<Frame> frames, byte[] expected) {
    assertThat(frames.size() * SIZE.pixels()).isEqualTo(expected.length);
    return IntStream.range(0, expected.length)
        .mapToDouble(
            i ->
                Math.abs(
                    frames.get(i / SIZE.pixels()).pixels()[i % SIZE.pixels()]
                        - (expected[i] & 0xff)))
        .max()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "-c:v libx264 -bf 3,b.mp4,0",
    "-c:v libx264 -pix_fmt yuvj420p,full.mov,0",
    "-c:v libx264 -pix_fmt yuv444p -crf 0,444.mkv,0",
    "-c:v libx264 -bf 3,b.avi,0",
    "-c:v ffv1 -pix_fmt gray,grey.mkv,0",
    "-vf format=gray -c:v rawvideo -pix_fmt bgr24,raw.avi,0",
    "-c:v mjpeg,m.avi,0",
    "-c:v libvpx,v.webm,0",
    "-c:v libx264 -flags +ilme+ildct,interlaced.mp4,0",
    "-c:v libx264,a.ts,0",
    "-c:v libx264 -f mpeg,a.mpg,0",
    "-c:v libx264 -pix_fmt yuv420p10le,deep.mp4,1.5"
  })
  void givesTheFramesOfTheFfmpegCommand(String options, String name, double dithering)
      throws Exception {
    Movie movie = FfmpegMovie.of(clip(options, name));
    byte[] expected =
        Files.readAllBytes(
            ffmpeg("-i " + name + " -fps_mode passthrough -f rawvideo -pix_fmt gray", "grey.raw"));
    assertThat(movie.size()).isEqualTo(SIZE);
    assertThat(movie.rate().orElseThrow().hertz()).isCloseTo(60000.0 / 1001, within(1e-5));
    assertThat(largestDifference(TestMovies.read(movie), expected)).isLessThanOrEqualTo(dithering);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-bf 3",
        "-bf 3 -pix_fmt yuvj420p",
        "-profile:v baseline",
        "-profile:v main",
        "-refs 16 -bf 8 -partitions all",
        "-vf fade=in:0:30",
        "-slices 3",
        "-g 7",
        "-crf 4"
      })
  void jcodecGivesTheSameFramesAsFfmpeg(String options) throws Exception {
    Path file = clip("-c:v libx264 " + options, "clip.mp4");
    assertSameFrames(JcodecMovie.of(file), FfmpegMovie.of(file));
  }

  private static void assertSameFrames(Movie actual, Movie expected) {
    assertThat(actual.rate()).isEqualTo(expected.rate());
    assertThat(actual.frameCount()).isEqualTo(expected.frameCount());
    try (FrameReader first = actual.open();
        FrameReader second = expected.open()) {
      for (int t = 0; t < actual.frameCount(); t++) {
        assertThat(Arrays.mismatch(first.next().pixels(), second.next().pixels()))
            .as("frame " + t)
            .isEqualTo(-1);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-c:v libx264 -pix_fmt yuv444p,a.mp4",
    "-c:v libx264 -crf 0,a.mp4",
    "-c:v libx264 -pix_fmt gray,a.mp4",
    "-c:v libx264 -preset ultrafast,a.mp4",
    "-c:v libx264 -direct-pred temporal,a.mp4",
    "-c:v libx264 -weightp 0,a.mp4",
    "-c:v mpeg4,a.mp4",
    "-c:v mjpeg,a.avi"
  })
  void jcodecRefusesWhatItCannotDecode(String options, String name) throws Exception {
    Path file = clip(options, name);
    assertThatThrownBy(() -> TestMovies.read(JcodecMovie.of(file)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("movie.decoder=ffmpeg");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tv", "pc"})
  void everyLumaGetsTheGreyOfTheFfmpegCommand(String range) throws Exception {
    Path file =
        ffmpeg(
            "-f lavfi -i"
                + " nullsrc=size=200x120,format=yuv420p,geq=lum=mod(X+Y\\,256):cb=128:cr=128,setparams=range="
                + range
                + " -frames:v 1 -c:v ffv1",
            "ramp.mkv");
    byte[] expected = Files.readAllBytes(ffmpeg("-i ramp.mkv -f rawvideo -pix_fmt gray", "g.raw"));
    assertThat(largestDifference(TestMovies.read(FfmpegMovie.of(file)), expected)).isZero();
  }

  @Test
  void theFramesAfterKeyFramesAreQuickToSkipTo() throws Exception {
    Movie movie = FfmpegMovie.of(clip("-c:v libx264 -g 10 -sc_threshold 0", "keys.mp4"));
    assertThat(IntStream.of(0, 5, 10, 11, 29).map(movie::entryBefore))
        .containsExactly(0, 1, 1, 11, 21);
  }

  @Test
  void aClipTrimmedWithoutEncodingShowsOnlyWhatWasKept() throws Exception {
    clip("-c:v libx264", "whole.mp4");
    Path file = ffmpeg("-ss 0.1 -i whole.mp4 -c copy", "trimmed.mp4");
    byte[] expected =
        Files.readAllBytes(
            ffmpeg("-i trimmed.mp4 -fps_mode passthrough -f rawvideo -pix_fmt gray", "grey.raw"));
    assertThat(largestDifference(TestMovies.read(FfmpegMovie.of(file)), expected)).isZero();
    assertThatThrownBy(() -> JcodecMovie.of(file)).hasMessageContaining("edited");
  }

  @ParameterizedTest
  @CsvSource({
    "-c:v libx264,a.mp4",
    "-c:v libx264 -movflags faststart,a.mp4",
    "-c:v libx264,a.mkv",
    "-c:v mjpeg,a.avi",
    "-c:v libvpx,a.webm"
  })
  void refusesACutOffFile(String options, String name) throws Exception {
    Path file = clip(options, name);
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length * 2 / 3));
    assertThatThrownBy(() -> FfmpegMovie.of(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(name, "cut off");
  }

  @ParameterizedTest
  @CsvSource({
    "-c:v libx264,a.mp4",
    "-c:v libx264 -g 5 -cluster_time_limit 50,a.mkv",
    "-c:v mjpeg,a.avi",
    "-c:v ffv1 -level 3 -g 1,a.mkv"
  })
  void refusesADamagedMiddle(String options, String name) throws Exception {
    Path file = clip(options, name);
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, bytes.length / 2, bytes.length / 2 + bytes.length / 12, (byte) 0);
    Files.write(file, bytes);
    assertThatThrownBy(() -> TestMovies.read(FfmpegMovie.of(file)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("damaged");
  }

  @Test
  void aVariableRateIsNotPassedOffAsAConstantOne() throws Exception {
    Movie movie =
        FfmpegMovie.of(
            clip("-vf setpts=PTS+gt(N\\,14)*9 -fps_mode passthrough -c:v libx264", "uneven.mp4"));
    assertThat(movie.rate()).isEmpty();
    assertThat(TestMovies.read(movie)).hasSize(FRAMES);
  }

  @Test
  void writtenVideoKeepsItsRateExactlyAndItsFramesClosely() throws IOException {
    List<Frame> frames = TestMovies.blobs(SIZE, FRAMES, 1);
    Path file = folder.resolve("stimulus 1%d.mp4");
    Mp4Writer.write(Movie.of(frames), FrameRate.parse("59.7145"), file);
    Movie movie = FfmpegMovie.of(file);
    assertThat(movie.rate()).contains(new FrameRate(597145, 10000));
    List<Frame> back = TestMovies.read(movie);
    for (int t = 0; t < FRAMES; t++) {
      float[] written = frames.get(t).pixels();
      float[] read = back.get(t).pixels();
      assertThat(
              IntStream.range(0, read.length)
                  .mapToDouble(i -> Math.abs(read[i] - written[i]))
                  .average()
                  .orElseThrow())
          .isLessThan(3);
    }
    assertSameFrames(JcodecMovie.of(file), movie);
  }

  @Tag("reference")
  @ParameterizedTest
  @CsvSource({"flower.mp4,true", "flower.webm,true", "flower_200x120_mjpeg.avi,false"})
  void realClipsDecodeInOrder(String name, boolean limitedRange) throws IOException {
    String json = Files.readString(ReferenceData.file("data/videos/expected.json"));
    String list = json.substring(json.indexOf('[', json.indexOf(name)) + 1).split("]", 2)[0];
    double[] luma =
        Pattern.compile(",").splitAsStream(list).mapToDouble(Double::parseDouble).toArray();
    Movie movie = FfmpegMovie.of(ReferenceData.file("data/videos/" + name));
    assertThat(movie.frameCount()).isEqualTo(luma.length);
    assertThat(movie.rate()).contains(new FrameRate(30000, 1001));
    try (FrameReader reader = movie.open()) {
      for (double expected : luma) {
        float[] grey = reader.next().pixels();
        double mean =
            IntStream.range(0, grey.length)
                .mapToDouble(i -> limitedRange ? 16 + Math.round(grey[i] * 219 / 255) : grey[i])
                .average()
                .orElseThrow();
        // Stretching to full range clips the few samples outside 16 to 235; frames differ by about
        // 1.
        assertThat(mean).isCloseTo(expected, within(limitedRange ? 0.05 : 1e-3));
      }
    }
  }

  @Tag("reference")
  @Test
  void jcodecRefusesARealClipThatItWouldGetWrong() {
    Path file = ReferenceData.file("data/videos/flower.mp4");
    assertThatThrownBy(() -> JcodecMovie.of(file)).hasMessageContaining("temporal direct");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bt709", "smpte170m"})
  void bothDecodersGiveTheColoursThatWereEncoded(String matrix) throws Exception {
    Path file =
        ffmpeg(
            "-f lavfi -i color=0x2060c0:size=32x32,format=rgb24 -frames:v 2 -vf"
                + " scale=out_color_matrix="
                + matrix
                + " -colorspace "
                + matrix
                + " -pix_fmt yuv420p -c:v libx264 -crf 4",
            "a.mp4");
    for (Video video :
        List.of(FfmpegMovie.open(file, note -> {}), JcodecMovie.open(file, note -> {}))) {
      Frame frame = TestMovies.read(video).get(1);
      assertThat(
              new float[] {
                frame.plane(0).at(9, 9), frame.plane(1).at(9, 9), frame.plane(2).at(9, 9)
              })
          .containsExactly(new float[] {0x20, 0x60, 0xc0}, within(2f));
    }
  }

  @Test
  void colourBecomesRec601Luma() throws Exception {
    Movie movie = FfmpegMovie.of(clip("-c:v rawvideo -pix_fmt bgr24", "colour.avi"));
    byte[] rgb =
        Files.readAllBytes(
            ffmpeg("-i colour.avi -frames:v 1 -f rawvideo -pix_fmt rgb24", "rgb.raw"));
    float[] luma = new float[SIZE.pixels()];
    for (int i = 0; i < luma.length; i++) {
      luma[i] =
          0.299f * (rgb[3 * i] & 0xff)
              + 0.587f * (rgb[3 * i + 1] & 0xff)
              + 0.114f * (rgb[3 * i + 2] & 0xff);
    }
    assertThat(TestMovies.read(movie).get(0).pixels()).containsExactly(luma, within(1f));
  }

  @ParameterizedTest
  @CsvSource({
    "-c:v libx264 -g 6,a.mp4",
    "-c:v libx264 -g 6 -bf 0,a.mkv",
    "-c:v libx264 -g 6 -x264-params open-gop=1:b-adapt=0,a.mp4",
    "-c:v libx264 -g 6 -bf 0 -intra-refresh 1,a.mkv",
    "-c:v libx264 -g 6 -x264-params open-gop=1:b-adapt=0,a.avi",
    "-c:v mpeg4 -g 6 -bf 2,a.avi",
    "-c:v mpeg2video -g 6 -bf 2,a.mkv",
    "-c:v libx265 -g 6,a.mp4",
    "-c:v libvpx -g 6,a.webm",
    "-c:v ffv1 -g 6,a.avi",
    "-c:v rawvideo -pix_fmt pal8,a.avi",
    "-c:v rawvideo -pix_fmt pal8,a.mov",
    "-c:v mjpeg,a.avi"
  })
  void skippingLandsOnTheFramesThatReadingGives(String options, String name) throws Exception {
    assertSkipsExactly(FfmpegMovie.of(clip(options, name)));
  }

  @Test
  void skippingCountsOnlyWhatATrimmedClipKept() throws Exception {
    clip("-c:v libx264 -g 6", "whole.mp4");
    assertSkipsExactly(FfmpegMovie.of(ffmpeg("-ss 0.04 -i whole.mp4 -c copy", "trimmed.mp4")));
  }

  private static void assertSkipsExactly(Movie movie) {
    List<Frame> all = TestMovies.read(movie);
    for (int step : new int[] {0, 5, 6, 11, 12, 13, 25}) {
      try (FrameReader reader = movie.open()) {
        for (int t = step; t < all.size(); t += step + 1) {
          reader.skip(step);
          assertThat(Arrays.mismatch(reader.next().pixels(), all.get(t).pixels()))
              .as("frame %d in steps of %d", t, step)
              .isEqualTo(-1);
        }
      }
    }
  }

  @Test
  void skippedFramesAreNotDecoded() throws Exception {
    Path file = clip("-c:v libx264 -g 6", "a.mp4");
    Frame last = TestMovies.read(FfmpegMovie.of(file)).get(FRAMES - 1);
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, bytes.length / 4, bytes.length / 2, (byte) 0);
    Movie damaged = FfmpegMovie.of(Files.write(file, bytes));
    assertThatThrownBy(() -> TestMovies.read(damaged)).hasMessageContaining("damaged");
    try (FrameReader reader = damaged.open()) {
      reader.skip(FRAMES - 1);
      assertThat(Arrays.mismatch(reader.next().pixels(), last.pixels())).isEqualTo(-1);
    }
  }
}
