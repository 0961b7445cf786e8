package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.testing.Programs;

/** The shape, the size and the rate of a stimulus's frames. */
class FramesTest extends Opening {
  private String oneSpike(double time) throws IOException {
    return "spikes=" + Files.writeString(folder.resolve("s.csv"), "cell,time_s\n1," + time + "\n");
  }

  @Test
  void frameTimesGiveTheRateOfAMovieAndOfFeatures() {
    String spikes = "spikes=noise_spikes.csv";
    String times = "spikes.frame-times=frame_times.txt";
    Stimulus movie = open("movie=noise.npz", spikes, times, "target=rates");
    assertThat(movie.rate()).contains(new FrameRate(60, 1));
    assertThat(log.notes()).noneMatch(note -> note.contains("not known"));
    assertBothFields(movie);
    Path features =
        Recordings.npy(folder.resolve("f.npy"), new double[2 * movie.frames()], movie.frames(), 2);
    assertThat(open("features=" + features, spikes, times).rate()).contains(new FrameRate(60, 1));
  }

  @Test
  void flattenedFramesGetTheirShape() {
    String movie = "movie=flat_frames.mat:stim";
    String spikes = "spikes=flat_frames.mat:counts";
    String axes = "spike-axes=cell,time";
    assertThat(refusal(movie, spikes, axes)).contains("time,x", "movie.frame-shape");
    assertBothFields(open(movie, spikes, axes, "movie-axes=time,x", "movie.frame-shape=8,8"));
    assertThat(log.notes()).anyMatch(note -> note.contains("row by row"));
    assertThat(refusal(movie, spikes, axes, "movie-axes=time,x", "movie.frame-shape=8,9"))
        .contains("64 values", "8,9");
  }

  @Test
  void theNamedAxisIsTheOneAlongWhichTheyWereFlattened() throws IOException {
    String movie = "movie=" + Recordings.npy(folder.resolve("m.npy"), Samples.ramp(12), 2, 6);
    String[] keys = {
      movie,
      oneSpike(0),
      "rate=1",
      "movie.range=0,255",
      "movie.frame-shape=2,3",
      "movie-axes=time,x"
    };
    float[] byRow = frames(open(keys)).get(0);
    keys[keys.length - 1] = "movie-axes=time,y";
    Stimulus byColumn = open(keys);
    assertThat(byColumn.movie().orElseThrow().size().width()).isEqualTo(3);
    assertThat(byRow).isSorted();
    assertThat(frames(byColumn).get(0))
        .containsExactly(byRow[0], byRow[2], byRow[4], byRow[1], byRow[3], byRow[5]);
  }

  @Test
  void aFramePastTheLimitIsRefusedBeforeItIsRead() throws IOException {
    for (int side : new int[] {8193, 12_000}) {
      Path movie = Files.write(folder.resolve("m.npy"), NpyHeader.encode("|u1", 1, side, side));
      try (RandomAccessFile file = new RandomAccessFile(movie.toFile(), "rw")) {
        file.setLength(file.length() + (long) side * side);
      }
      assertThat(refusal("movie=" + movie, oneSpike(0))).contains("1 to 67108864 pixels");
    }
  }

  /** Five pictures at 10 Hz, of which the last is held for a second, and then fifteen more. */
  @Test
  void noRateStandsForTheTimesOfAVideoOfVariableRate() throws Exception {
    Path video =
        Programs.ffmpeg(
            folder,
            "-f lavfi -i testsrc=s=16x16:r=10:d=3 -vf select=lt(n\\,5)+gt(n\\,14) -fps_mode vfr"
                + " -c:v ffv1",
            "variable.mkv");
    String movie = "movie=" + video;
    String spikes = oneSpike(1.55);
    String refusal = refusal(movie, spikes, "rate=10");
    assertThat(refusal).contains("variable frame rate", "spikes.frame-times", "-vf fps=10");
    assertThat(counts(open(movie, spikes, "rate=10", advised(refusal)))[0][0][15]).isOne();

    Path steady = Programs.ffmpeg(folder, "-i " + video + " -vf fps=10 -c:v ffv1", "steady.mkv");
    assertThat(counts(open("movie=" + steady, spikes, "rate=10"))[0][0]).hasSize(30);
    Path counts = Recordings.npy(folder.resolve("c.npy"), new double[20], 20);
    assertThat(open(movie, "spikes=" + counts, "rate=10").frames()).isEqualTo(20);
    // Nor does the rate of the training movie.
    assertThat(
            refusal(
                "movie=" + steady,
                "spikes=" + Recordings.npy(folder.resolve("d.npy"), new double[30], 30),
                "test-movie=" + video,
                "test-" + spikes))
        .contains("spikes.frame-times");
  }
}
