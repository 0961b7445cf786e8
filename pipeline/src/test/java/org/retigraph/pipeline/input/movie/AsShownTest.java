package org.retigraph.pipeline.input.movie;

import static org.assertj.core.api.Assertions.assertThat;
import static org.retigraph.pipeline.input.array.Samples.assertRefused;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.video.JcodecMovie;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.testing.Programs;

/**
 * Video and images are read as a player shows them. Unless a test says otherwise, the movie has 8
 * frames of 48 x 32, with a white top left corner and the level 10 (t + 1) elsewhere in frame t.
 */
class AsShownTest {
  private static final List<Integer> LEVELS = List.of(10, 20, 30, 40, 50, 60, 70, 80);

  @TempDir Path folder;
  private final RunLog log = new RunLog();

  private static Path sample(String name) {
    return Path.of(URI.create(AsShownTest.class.getResource("/shown/" + name).toString()));
  }

  private Movie open(Path file) {
    return OpenMovie.of(Source.of(file), Optional.empty(), MovieSettings.DEFAULT, log).movie();
  }

  private static List<Frame> frames(Movie movie) {
    try (FrameReader reader = movie.open()) {
      return Stream.generate(reader::next).limit(movie.frameCount()).toList();
    }
  }

  /** The first plane's level in the middle of each frame, to the nearest ten. */
  private static List<Integer> levels(Movie movie) {
    return frames(movie).stream()
        .map(
            frame -> 10 * Math.round(frame.plane(0).at(frame.height() / 2, frame.width() / 2) / 10))
        .toList();
  }

  /** Counted row by row, from 0 at the top left to 3 at the bottom right. */
  private static int whiteCorner(Movie movie) {
    Frame frame = frames(movie).get(0);
    return IntStream.range(0, 4)
        .filter(k -> frame.at(k / 2 * (frame.height() - 1), k % 2 * (frame.width() - 1)) > 200)
        .findFirst()
        .orElseThrow();
  }

  private Path encoded(String options, String name) throws Exception {
    byte[] bytes = new byte[8 * 32 * 48];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (i % 48 < 8 && i / 48 % 32 < 8 ? 255 : LEVELS.get(i / (32 * 48)));
    }
    Files.write(folder.resolve("raw"), bytes);
    return Programs.ffmpeg(
        folder, "-f rawvideo -pix_fmt gray -s 48x32 -r 25 -i raw " + options, name);
  }

  @Test
  void emptyChunksOfAnAviHoldThePictureBefore() throws IOException {
    Movie held = open(sample("null.avi"));
    assertThat(held.rate()).contains(new FrameRate(30, 1));
    assertThat(frames(held).stream().map(Frame::pixels).toArray())
        .hasSize(400)
        .isEqualTo(frames(open(sample("full.avi"))).stream().map(Frame::pixels).toArray());
    assertThat(log.notes()).singleElement().asString().contains("10 of its 400");
    assertThat(levels(open(sample("held-end.avi"))))
        .startsWith(10, 20)
        .endsWith(70, 80, 80, 80, 80, 80)
        .hasSize(12);
    Path cut =
        Files.write(
            folder.resolve("cut.avi"), Arrays.copyOf(Files.readAllBytes(sample("null.avi")), 9000));
    assertRefused(() -> open(cut), "cut off");
  }

  @ParameterizedTest
  @CsvSource({
    "-c:v ffv1,a.avi",
    "-pix_fmt yuv420p -c:v libx264 -bf 2,a.avi",
    "-pix_fmt gray,a.gif"
  })
  void aHeldPictureIsRepeatedInItsOwnPlace(String codec, String name) throws Exception {
    Movie movie = open(encoded("-vf select=not(eq(n\\,3)) -fps_mode passthrough " + codec, name));
    assertThat(levels(movie)).containsExactly(10, 20, 30, 30, 50, 60, 70, 80);
    assertThat(movie.rate()).contains(new FrameRate(25, 1));
    assertThat(levels(new ChosenFrames(List.of(movie), new int[] {3, 6}))).containsExactly(30, 70);
  }

  @ParameterizedTest
  @CsvSource({
    "-c:v mpeg2video -bf 2 -q 2,a.mpg,",
    "-pix_fmt gray,a.gif,",
    "-vf setsar=2 -pix_fmt yuv420p,a.mp4,not square",
    "-pix_fmt yuv420p -flags +ilme+ildct,a.mp4,interlaced"
  })
  void allFramesAreReadWithANoteOnWhatAPlayerWouldChange(String options, String name, String note)
      throws Exception {
    Movie movie = open(encoded(options, name));
    assertThat(levels(movie)).isEqualTo(LEVELS);
    assertThat(movie.rate()).contains(new FrameRate(25, 1));
    assertThat(log.notes()).hasSize(note == null ? 0 : 1).allMatch(own -> own.contains(note));
  }

  /** The display matrix's a, b, c and d are written into the track's header. */
  @ParameterizedTest
  @CsvSource({
    "0,1,-1,0,32,1",
    "-1,0,0,-1,48,3",
    "0,-1,1,0,32,2",
    "-1,0,0,1,48,1",
    "1,0,0,-1,48,2",
    "0,-1,-1,0,32,3"
  })
  void aVideoIsTurnedAndMirrored(int a, int b, int c, int d, int width, int corner)
      throws Exception {
    Path file = encoded("-pix_fmt yuv420p -c:v libx264", "a.mp4");
    byte[] bytes = Files.readAllBytes(file);
    int matrix = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("tkhd") + 44;
    ByteBuffer.wrap(bytes)
        .position(matrix)
        .putInt(a << 16)
        .putInt(b << 16)
        .putInt(0)
        .putInt(c << 16)
        .putInt(d << 16);
    Files.write(file, bytes);
    for (Movie movie : List.of(open(file), JcodecMovie.of(file))) {
      assertThat(movie.size().width()).isEqualTo(width);
      assertThat(whiteCorner(movie)).isEqualTo(corner);
    }
  }

  @ParameterizedTest
  @CsvSource({"1,48,0", "2,48,1", "3,48,3", "4,48,2", "5,32,0", "6,32,1", "7,32,3", "8,32,2"})
  void aJpegIsTurnedAsItsExifSays(int tag, int width, int corner) throws IOException {
    String jpeg = HexFormat.of().formatHex(Files.readAllBytes(sample("exif/f0.jpg")));
    String entry = "0112000300000001000";
    assertThat(jpeg).contains(entry + 3);
    Files.write(
        folder.resolve("0.jpg"), HexFormat.of().parseHex(jpeg.replace(entry + 3, entry + tag)));
    assertThat(open(folder).size().width()).isEqualTo(width);
    assertThat(whiteCorner(open(folder))).isEqualTo(corner);
  }

  @Test
  void aTiffIsTurnedAsItsTagSays() {
    assertThat(whiteCorner(open(sample("orientation3.tif")))).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"channels.ome.tif", "slices.tif"})
  void channelsAndSlicesArePlanesAndNotFrames(String name) {
    assertThat(levels(open(sample(name)))).isEqualTo(LEVELS);
    assertThat(open(sample(name)).planes()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gif", "apng"})
  void anAnimationInAFolderIsNotTakenForItsFirstFrame(String format) throws Exception {
    encoded("-f " + format, format.equals("gif") ? "0.gif" : "0.png");
    assertRefused(
        () -> open(folder), format.equals("gif") ? "Name that file itself" : "animated PNG");
  }

  @Test
  void transparentImagesAndVideoAreLaidOnMidGrey() throws Exception {
    BufferedImage black = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
    black.setRGB(0, 0, 0xff000000);
    Samples.png(folder.resolve("0.png"), black);
    assertThat(frames(open(folder)).get(0).pixels()).containsExactly(0, 128);
    Path video = Programs.ffmpeg(folder, "-i 0.png -c:v qtrle", "a.mov");
    assertThat(frames(open(video)).get(0).pixels()).containsExactly(0, 128);
    assertThat(log.notes()).hasSize(2).allMatch(note -> note.contains("grey level 128"));
  }

  @Test
  void aFileOfUnknownKindIsCalledThat() throws IOException {
    byte[] bytes = new byte[5000];
    new SplittableRandom(0).nextBytes(bytes);
    Path file = Files.write(folder.resolve("a.mp4"), bytes);
    Cli.run("inspect", file).refused("unknown kind");
    Cli.run("extract", file, "--out", folder.resolve("f.npy")).refused("unknown kind");
  }

  @Test
  void aGifFasterThanHalfItsClockHasOneFrameForEachPicture() throws Exception {
    assertThat(levels(open(encoded("-vf settb=1/60,setpts=N -r 60 -pix_fmt gray", "a.gif"))))
        .isEqualTo(LEVELS);
  }

  @ParameterizedTest
  @CsvSource({"libvpx-vp9", "libvpx -auto-alt-ref 0"})
  void transparentWebmIsShownOnGrey(String codec) throws Exception {
    Movie movie =
        open(
            encoded(
                "-vf format=rgba,colorchannelmixer=aa=0 -pix_fmt yuva420p -c:v " + codec,
                "a.webm"));
    assertThat(levels(movie)).hasSize(8).containsOnly(130);
    assertThat(log.notes()).anyMatch(note -> note.contains("transparen"));
  }
}
