package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;

import io.jhdf.api.WritableGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.input.recording.Stimulus;

/** Files that pynwb wrote. {@code stimuli/make_nwb.py} says what they show. */
class NwbStimuliTest extends Opening {
  private static void assertAligned(Stimulus stimulus) {
    assertThat(stimulus.rate()).contains(new FrameRate(10, 1));
    for (short[][] repeat : counts(stimulus)) {
      assertThat(IntStream.range(0, stimulus.frames())).allMatch(t -> repeat[0][t] == t % 3);
    }
  }

  private static void assertAsShown(Stimulus stimulus, int length) {
    assertAligned(stimulus);
    List<float[]> frames = frames(stimulus);
    assertThat(frames).hasSize(length);
    assertThat(stimulus.movie().orElseThrow().size().width()).isEqualTo(3);
    for (int t = 0; t < length; t++) {
      for (int pixel = 0; pixel < 6; pixel++) {
        assertThat(frames.get(t)[pixel]).isEqualTo(10f * t + pixel);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "images.nwb",
        "images.nwb:stimulus/presentation/shown",
        "images.nwb:stimulus/templates/noise",
        "external.nwb",
        "inverted.nwb"
      })
  void aSeriesGivesItsFramesAsTheyWereShown(String movie) {
    assertAsShown(
        open("movie=" + movie, "spikes=" + movie.split(":", -1)[0], "movie.range=0,255"), 24);
  }

  @ParameterizedTest
  @ValueSource(strings = {"images.nwb", "external.nwb", "flicker.nwb", "inverted.nwb"})
  void whatInspectAdvisesIsReadRightly(String name) {
    List<String> movies =
        Cli.run("inspect", Samples.resource("stimuli/" + name))
            .succeeded()
            .out()
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("--"))
            .filter(line -> !line.endsWith(name))
            .toList();
    assertThat(movies).isNotEmpty().allMatch(line -> line.startsWith("--movie "));
    movies.forEach(
        line -> assertAligned(open("movie=" + line.split(" ", -1)[1], "spikes=" + name)));
  }

  @Test
  void aVideoIsTimedByTheSeriesThatNamesIt() {
    assertAsShown(open("movie=noise.avi", "spikes=external.nwb"), 24);
  }

  @Test
  void aMissingVideoIsNamed() throws IOException {
    Path alone = Files.copy(Samples.resource("stimuli/external.nwb"), folder.resolve("a.nwb"));
    assertThat(refusal("movie=" + alone, "spikes=" + alone)).contains("noise.avi", "--movie");
    assertAsShown(open("movie=noise.avi", "spikes=" + alone), 24);
  }

  @Test
  void aMovieThatNoSeriesNamesIsNotTakenToBeginAtZero() throws IOException {
    Path renamed = Files.copy(Samples.resource("stimuli/noise.avi"), folder.resolve("b.avi"));
    String movie = "movie=" + renamed;
    for (String file : List.of("spikes=external.nwb", "spikes=images.nwb")) {
      assertAsShown(open(movie, file, "rate=10", advised(refusal(movie, file, "rate=10"))), 24);
    }
    assertThat(refusal(movie, "spikes=trials.nwb"))
        .contains("spikes.triggers=", "intervals/trials");
  }

  @Test
  void aTemplateThatWasPlayedAgainAndAgainHasRepeats() {
    Stimulus template = open("movie=cycled.nwb:stimulus/templates/noise", "spikes=cycled.nwb");
    assertAsShown(template, 6);
    assertThat(counts(template).length).isEqualTo(4);
    assertThat(open("movie=cycled.nwb", "spikes=cycled.nwb").frames()).isEqualTo(24);
  }

  @Test
  void aListIsAFullField() {
    for (String movie : List.of("flicker.nwb", "flicker.nwb:stimulus/presentation/flicker/data")) {
      Stimulus flicker = open("movie=" + movie, "spikes=flicker.nwb");
      assertAligned(flicker);
      assertThat(frames(flicker).get(7)).containsExactly(70);
    }
  }

  @Test
  void aTemplateOfTheOlderKindIsPutInOrderToo() {
    String spikes = "spikes=template_index.nwb";
    assertBothFields(open("movie=template_index.nwb", spikes));
    assertBothFields(
        open(
            "movie=template_index.nwb:stimulus/templates/noise/data",
            "movie-axes=time,x,y",
            "rate=30",
            spikes));
  }

  @Test
  void aRateDoesNotStandInForTimestampsThatAgreeWithItOrAreUneven() {
    Path nwb =
        Samples.hdf5(
            folder.resolve("a.nwb"),
            root -> {
              WritableGroup units = root.putGroup("units");
              units.putDataset("id", new int[] {1});
              units.putDataset("spike_times", new double[] {3.05});
              units.putDataset("spike_times_index", new int[] {1});
              WritableGroup series =
                  root.putGroup("stimulus").putGroup("presentation").putGroup("a");
              series.putAttribute("neurodata_type", "TimeSeries");
              series.putDataset("data", new int[] {0, 1, 0, 1, 0});
              series.putDataset("timestamps", new double[] {2, 2.1, 2.2, 3, 3.1});
            });
    assertThat(counts(open("movie=" + nwb, "spikes=" + nwb, "rate=10"))[0][0])
        .containsExactly(0, 0, 0, 1, 0);
    assertThat(refusal("movie=" + nwb, "spikes=" + nwb, "rate=20")).contains("frames in a second");
  }
}
