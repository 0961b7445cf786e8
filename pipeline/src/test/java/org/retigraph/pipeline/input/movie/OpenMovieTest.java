package org.retigraph.pipeline.input.movie;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.retigraph.pipeline.input.array.Samples.assertRefused;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.testing.Programs;

class OpenMovieTest {
  @TempDir Path folder;
  private final RunLog log = new RunLog();

  private static MovieSettings settings(Optional<GreyRange> range, Optional<Colour> colour) {
    return new MovieSettings(
        range,
        MovieSettings.Decoder.FFMPEG,
        colour,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        1);
  }

  private OpenMovie open(Source source, Optional<GreyRange> range) {
    return OpenMovie.of(source, Optional.empty(), settings(range, Optional.empty()), log);
  }

  private OpenMovie open(Source source) {
    return open(source, Optional.empty());
  }

  private Source file(String name, byte[] bytes) throws IOException {
    return Source.of(Files.write(folder.resolve(name), bytes));
  }

  private static List<Float> firstPixels(OpenMovie opened) {
    try (FrameReader reader = opened.movie().open()) {
      return Stream.generate(() -> reader.next().at(0, 0))
          .limit(opened.movie().frameCount())
          .toList();
    }
  }

  private Path image(String name, int level) throws IOException {
    return Samples.png(
        folder.resolve(name), Samples.image(BufferedImage.TYPE_BYTE_GRAY, 1, 1, level));
  }

  private Stills stills(Source images, Optional<Source> labels, String classes) {
    return Stills.open(images, labels, Optional.of(Names.parse(classes)), this::open, log);
  }

  @Test
  void theExtremesOfTheWholeArrayAreBlackAndWhite() throws IOException {
    OpenMovie opened = open(file("m.npy", Samples.npy(new double[] {0, -1, 1}, 3, 1, 1)));
    assertThat(firstPixels(opened)).containsExactly(127.5f, 0f, 255f);
    assertThat(opened.settings().range()).hasValue(new GreyRange(-1, 1));
  }

  @Test
  void aGivenRangeClipsSaysSoAndChangesTheFingerprint() throws IOException {
    Source source = file("m.npy", Samples.npy(new double[] {1, -1, 9}, 3, 1, 1));
    OpenMovie opened = open(source, Optional.of(GreyRange.parse("0,5")));
    assertThat(firstPixels(opened)).containsExactly(51f, 0f, 255f);
    assertThat(log.notes()).singleElement().asString().contains("clipped");
    assertThat(opened.fingerprint()).isNotEqualTo(open(source).fingerprint());
  }

  @Test
  void eightBitsAreUnchangedAndAUniformMovieIsBlack() throws IOException {
    assertThat(firstPixels(open(file("a", Samples.npy("|u1", new byte[] {10, 20}, 2, 1, 1)))))
        .containsExactly(10f, 20f);
    assertThat(firstPixels(open(file("b", Samples.npy(new double[] {7, 7}, 2, 1, 1)))))
        .containsExactly(0f, 0f);
  }

  @Test
  void colourBecomesLuma() throws IOException {
    assertThat(firstPixels(open(file("a", Samples.npy("|u1", new byte[] {0, 100, 0}, 1, 1, 1, 3)))))
        .containsExactly(58.7f);
  }

  private OpenMovie open(Source source, String colour) {
    return OpenMovie.of(
        source,
        Optional.empty(),
        settings(Optional.empty(), Optional.of(Colour.parse(colour))),
        log);
  }

  @Test
  void equalPlanesAreGreyWithoutANoteUnlessTheyAreNamed() throws Exception {
    Source array = file("a", Samples.npy("|u1", new byte[] {9, 9, 9, 70, 70, 70}, 2, 1, 1, 3));
    Source video =
        Source.of(
            Programs.ffmpeg(
                folder,
                "-f lavfi -i testsrc=size=32x32 -frames:v 9 -vf format=gray -pix_fmt yuv420p",
                "a.mp4"));
    for (Source source : List.of(array, video)) {
      assertThat(open(source, "keep").fingerprint()).isEqualTo(open(source).fingerprint());
      assertThat(open(source, "keep").movie().planes()).containsExactly("grey");
      assertThat(open(source, "uv,green,blue").movie().planes())
          .containsExactly("uv", "green", "blue");
    }
    assertThat(log.notes()).isEmpty();
  }

  @Test
  void twoPlanesAreKeptOrAveraged() throws IOException {
    Source source = file("a", Samples.npy("|u1", new byte[] {10, 30}, 1, 1, 1, 2));
    assertThat(open(source).settings().colour()).contains(Colour.parse("plane0,plane1"));
    assertThat(firstPixels(open(source, "grey"))).containsExactly(20f);
    assertThat(log.notes()).last().asString().contains("thrown away", "mean");
  }

  @Test
  void aFourthPlaneIsOpacityUnlessItVariesAndIsToBeKept() throws IOException {
    Source opaque = file("a", Samples.npy(new double[] {0, 0, 0, 255, 2, 2, 2, 255}, 2, 1, 1, 4));
    assertThat(firstPixels(open(opaque))).containsExactly(0f, 255f);
    Source varying = file("b", Samples.npy(new double[] {0, 0, 0, 0, 2, 2, 2, 1}, 2, 1, 1, 4));
    assertThat(firstPixels(open(varying))).containsExactly(128f, 255f);
    assertThat(open(varying, "keep").movie().planes()).hasSize(4);
  }

  @Test
  void resamplingTakesMeansOverAreaAndTime() throws IOException {
    OpenMovie opened =
        open(
            file(
                "a",
                Samples.npy(
                    "|u1",
                    new byte[] {0, 3, 20, 3, 30, 6, 50, 6, 60, 9, 80, 9, 0, 0, 0, 0},
                    4,
                    1,
                    2,
                    2)));
    Optional<FrameRate> thirty = Optional.of(new FrameRate(30, 1));
    OpenMovie slower =
        opened.resampled(new FrameSize(1, 1), thirty, Optional.of(new FrameRate(20, 1)));
    assertThat(slower.movie().frameCount()).isEqualTo(2);
    assertThat(slower.fingerprint()).isNotEqualTo(opened.fingerprint());
    try (FrameReader reader = slower.movie().open()) {
      assertThat(reader.next().planes().get(0)).containsExactly(new float[] {20}, within(1e-4f));
      assertThat(reader.next().planes().get(1)).containsExactly(new float[] {8}, within(1e-4f));
    }
    Movie faster =
        opened.resampled(new FrameSize(4, 1), thirty, Optional.of(new FrameRate(60, 1))).movie();
    assertThat(faster.frameCount()).isEqualTo(8);
    try (FrameReader reader = faster.open()) {
      reader.skip(3);
      assertThat(reader.next().planes().get(0)).containsExactly(30, 30, 50, 50);
    }
  }

  @Test
  void labelsThatPlainlyAgreeAreOneClassAndDoubtfulOnesAreRefused() throws IOException {
    Source images = file("a", Samples.npy("|u1", new byte[] {10, 20, 30, 40}, 4, 1, 1));
    Stills pets = stills(images, labels("cat", "Cat", "dog", "catt"), "cat,dog");
    assertThat(pets.classes().orElseThrow().second()).containsExactly(false, false, true);
    assertThat(String.join(" ", log.notes()))
        .contains("'Cat' and 'cat'", "left out: 1, such as 'catt'");
    assertThat(stills(images, labels("a", "A", "a", "b"), "a,A").ids()).containsExactly(0, 1, 2);
    assertThat(stills(images, labels("007", "1.0e+00", "2", "1E+00"), "7,1").ids())
        .containsExactly(0, 1, 3);
    assertRefused(() -> stills(images, labels("007", "7", "1", "1"), "7,1"), "'007' and '7'");
    assertRefused(() -> stills(images, labels("a", "A", "b", "b"), "a,b"), "'A' and 'a'");
  }

  private Optional<Source> labels(String... labels) throws IOException {
    return Optional.of(
        Source.of(
            Files.writeString(
                folder.resolve("labels.csv"), "label\n" + String.join("\n", labels))));
  }

  @Test
  void aMatArrayNeedsItsAxesNamed() throws IOException {
    Path mat =
        Samples.mat(
            folder.resolve("m.mat"), Map.of("m", Samples.matrix(Samples.ramp(24), 2, 3, 4)));
    assertRefused(() -> open(Source.of(mat)), "(2, 3, 4)", "--movie-axes");
  }

  @Test
  void aMissingImageIsNoted() throws IOException {
    image("f9.png", 9);
    image("f10.png", 10);
    assertThat(firstPixels(open(Source.of(folder)))).containsExactly(9f, 10f);
    assertThat(log.notes()).isEmpty();
    image("f12.png", 12);
    open(Source.of(folder));
    assertThat(log.notes()).singleElement().asString().contains("not numbered consecutively");
  }

  @Test
  void idxImagesAreChosenByTheirLabels() throws IOException {
    Source images =
        file("images", Samples.gzip(Samples.idx(new double[] {200, 201, 202, 203}, 4, 1, 1)));
    Optional<Source> labels =
        Optional.of(file("labels", Samples.idx(new double[] {7, 1, 0, 1}, 4)));
    Stills stills = stills(images, labels, "0,1");
    assertThat(firstPixels(stills.opened())).containsExactly(201f, 202f, 203f);
    assertThat(stills.classes().orElseThrow().second()).containsExactly(true, false, true);
    assertRefused(() -> stills(images, labels, "0,2"), "Unknown class '2'");
    assertRefused(
        () -> stills(images, Optional.of(file("few", Samples.idx(new double[] {0, 1}, 2))), "0,1"),
        "4 images",
        "2 labels");
  }

  @Test
  void subfoldersAreClasses() throws IOException {
    image("dog/a.png", 1);
    image("cat/a.png", 2);
    Stills stills = stills(Source.of(folder), Optional.empty(), "dog,cat");
    assertThat(firstPixels(stills.opened())).containsExactly(1f, 2f);
    assertThat(stills.classes().orElseThrow().second()).containsExactly(false, true);
  }

  @Test
  void aTableLabelsImagesByTheirNames() throws IOException {
    image("9.png", 9);
    image("10.png", 10);
    Path table =
        Files.writeString(
            folder.resolve("labels.csv"), "file,label\nall/10.png,dog\nall/9.png,cat\n");
    assertThat(
            stills(Source.of(folder), Optional.of(Source.of(table)), "cat,dog")
                .classes()
                .orElseThrow()
                .second())
        .containsExactly(false, true);
  }

  @Test
  void aVideoOfVariableRateNeedsFrameTimesForSpikeTimes() throws Exception {
    Path video =
        Programs.ffmpeg(
            folder,
            "-f lavfi -i testsrc=size=32x32:rate=25 -vf setpts=N*N*2 -frames:v 12 -fps_mode"
                + " passthrough -c:v ffv1",
            "variable.mkv");
    Path spikes = Files.writeString(folder.resolve("spikes.csv"), "cell,time_s\n1,0.1\n");
    assertThat(Cli.run("inspect", video).succeeded().out())
        .contains("12 frames of 32 x 32", "variable rate");
    Cli.run(
            "run",
            "--movie",
            video,
            "--spikes",
            spikes,
            "--extractor",
            "pixels",
            "--out",
            folder.resolve("out"))
        .refused("variable rate", "spikes.frame-times");
  }

  @Test
  void bytesThatHoldOnlyTheStatesOfNoiseRunFromBlackToWhite() throws IOException {
    OpenMovie binary = open(file("a", Samples.npy("|u1", new byte[] {1, 0, 1}, 3, 1, 1)));
    assertThat(firstPixels(binary)).containsExactly(255f, 0f, 255f);
    assertThat(binary.settings().range()).hasValue(new GreyRange(0, 1));
    assertThat(firstPixels(open(file("b", Samples.npy("|u1", new byte[] {2, 0, 1}, 3, 1, 1)))))
        .containsExactly(255f, 0f, 127.5f);
    assertThat(firstPixels(open(file("c", Samples.npy("|u1", new byte[] {1, 0, 3}, 3, 1, 1)))))
        .containsExactly(1f, 0f, 3f);
  }

  @Test
  void aRangeInAnotherUnitIsRefusedButAWildPixelIsClipped() throws IOException {
    Optional<GreyRange> range = Optional.of(GreyRange.parse("-1,1"));
    Source bright = file("a", Samples.npy(new double[] {0, 255, 0, 255}, 4, 1, 1));
    assertRefused(() -> open(bright, range), "largely clipped", "movie.range");
    Source wild = file("b", Samples.npy(new double[] {-1, 1, 1, -1, 900}, 5, 1, 1));
    assertThat(firstPixels(open(wild, range))).containsExactly(0f, 255f, 255f, 0f, 255f);
  }
}
