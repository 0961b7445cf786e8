package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * Four trials of 10 s from 5, 20, 35 and 50 s. The first and the third, of the stimulus "movie",
 * have one spike in each of the frames 0 to 49.
 */
class TriggersTest extends Opening {
  private Path movie;

  @BeforeEach
  void show() throws IOException {
    movie = Recordings.npy(folder.resolve("m.npy"), Samples.ramp(100), 100, 1, 1);
  }

  private String[] keys(String... more) {
    return Stream.concat(
            Stream.of("movie=" + movie, "rate=10", "spikes=session.csv"), Stream.of(more))
        .toArray(String[]::new);
  }

  private String table(String rows) throws IOException {
    return "spikes.triggers=" + Files.writeString(folder.resolve("t.csv"), rows.replace('/', '\n'));
  }

  /** A refusal lists the stimuli, and leaves it to the user to name the right one. */
  private static String advisedFor(String stimulus, String refusal) {
    assertThat(advised(refusal)).isEqualTo("spikes.stimulus=NAME");
    assertThat(refusal).contains(stimulus);
    return "spikes.stimulus=" + stimulus;
  }

  private static void assertTheMovie(Stimulus stimulus) {
    assertThat(counts(stimulus).length).isEqualTo(2);
    for (short[][] repeat : counts(stimulus)) {
      assertThat(Arrays.copyOf(repeat[0], 50)).containsOnly(1);
      assertThat(Arrays.copyOfRange(repeat[0], 50, 100)).containsOnly(0);
    }
  }

  private static void assertAllFour(Stimulus stimulus) {
    assertThat(counts(stimulus).length).isEqualTo(4);
    assertThat(
            Arrays.stream(counts(stimulus))
                .mapToInt(own -> IntStream.range(0, 100).map(t -> own[0][t]).sum()))
        .containsOnly(50);
  }

  @Test
  void triggersOfSeveralStimuliAreNoRepeats() {
    for (String file : List.of("two_stimuli.csv", "two_stimuli.csv:time")) {
      String triggers = "spikes.triggers=" + file;
      String refusal = refusal(keys(triggers));
      assertThat(refusal).contains("chirp, movie", "spikes.columns=stimulus:none");
      assertTheMovie(open(keys(triggers, advisedFor("movie", refusal))));
      assertAllFour(open(keys(triggers, "spikes.columns=stimulus:none")));
      assertThat(refusal(keys(triggers, "spikes.stimulus=bar")))
          .contains("no rows", "chirp, movie");
    }
  }

  @Test
  void noTrialIsDroppedForALabelThatIsMissingOrMistyped() throws IOException {
    String pick = "spikes.stimulus=movie";
    assertThat(refusal(keys(table("time,stimulus/5,movie/20,chirp/35,/50,chirp"), pick)))
        .contains("line 4");
    assertThat(refusal(keys(table("time,stimulus/5,movie/20,chirp/35,movie./50,chirp"), pick)))
        .contains("line 4", "Spell them alike");
    assertTheMovie(open(keys(table("time,stimulus/5,movie/20,chirp/35,Movie/50,chirp"), pick)));
    assertThat(log.overview().get(2)).contains("2 of 4 trials, whose stimulus is not movie");
    assertAllFour(open(keys(table("time,stimulus/5,/20,/35,/50,"))));
  }

  @Test
  void aSessionSharesOneTable() {
    List<Stimulus> both =
        all(
            "rate=10",
            "spikes=session.csv",
            "spikes.triggers=two_stimuli.csv",
            "stimuli.movie.movie=" + movie,
            "stimuli.chirp.movie=" + movie);
    assertTheMovie(
        both.stream().filter(own -> own.name().equals("movie")).findFirst().orElseThrow());
    assertThat(both).allMatch(own -> counts(own).length == 2);
  }

  @Test
  void anyOtherColumnThatVariesMayBeACondition() throws IOException {
    String triggers = table("start,direction/5,0/20,90/35,0/50,90");
    assertThat(refusal(keys(triggers))).contains("direction", "0, 90");
    assertTheMovie(open(keys(triggers, "spikes.stimulus=0")));
    triggers = table("start,stimulus,contrast/5,movie,1/20,chirp,1/35,movie,0.5/50,chirp,1");
    assertThat(refusal(keys(triggers, "spikes.stimulus=movie")))
        .contains("contrast", "ignore:contrast");
    assertTheMovie(open(keys(triggers, "spikes.stimulus=movie", "spikes.columns=ignore:contrast")));
    assertTheMovie(open(keys(triggers + ":start", "spikes.stimulus=movie")));
  }

  @Test
  void theSettingsNameColumnsOfTheTriggers() throws IOException {
    String triggers = table("start,stimulus,direction/5,bar,0/20,bar,90/35,bar,0/50,dot,0");
    String both = "spikes.columns=stimulus:stimulus,stimulus:direction";
    assertThat(refusal(keys(triggers, "spikes.stimulus=bar")))
        .contains(both, "one of bar_0, bar_90");
    assertThat(refusal(keys(triggers, "spikes.columns=stimulus:none"))).contains("direction");
    assertTheMovie(open(keys(triggers, both, "spikes.stimulus=bar_0")));
    assertThat(refusal(keys(triggers, "spikes.columns=stimulus:direction", "spikes.stimulus=0")))
        .contains("bar, dot");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",start/a,5/b,20/a,35/b,50",
        "sweep,start/left,5/right,20/left,35/right,50",
        "gain,start/1.3,5/2,20/0.7,35/1,50"
      })
  void theFirstAdviceForAColumnOfUnknownMeaningKeepsAllTrials(String rows) throws IOException {
    String triggers = table(rows);
    assertAllFour(open(keys(triggers, advised(refusal(keys(triggers))))));
    assertThat(log.overview().get(2)).contains("in the table of trials");
  }

  @Test
  void startsThatAreInDoubtMustBeNamed() throws IOException {
    assertThat(refusal(keys(table(",stop/5,15/20,30")))).contains("none is called");
    assertThat(refusal(keys(table("start,start_sample/5,500/20,2000"))))
        .contains("several", "For start, add --set spikes.columns=ignore:start_sample");
    assertThat(refusal(keys(table("time,stim_onset_time/4,5/19,20"))))
        .contains("For stim_onset_time, add --set spikes.columns=ignore:time");
    assertTheMovie(open(keys(table("chirp,movie/5,20/35,50") + ":chirp")));
    assertThat(log.overview().get(2)).contains("column movie");
    assertThat(refusal(keys(table("start_s,duration/5,10000/20,3000"))))
        .contains("lasts into that of line 3");
  }

  @Test
  void aNameAloneMakesNoColumnACounterOrAStop() throws IOException {
    assertThat(refusal(keys(table("time,trigger/5,1/20,2/35,1/50,2"))))
        .contains("values of trigger");
    assertThat(refusal(keys(table("time,direction_index/5,0/20,1/35,2/50,3"))))
        .contains("direction_index");
    assertThat(refusal(keys(table("time,offset/5,0/20,10/35,0/50,10"))))
        .contains("offset comes before");
  }

  @Test
  void oneStimulusOfManyMayHaveFewOfTheSpikes() throws IOException {
    assertThat(
            counts(open(keys(table("time,stimulus/5,a/20,b/35,c/50,d"), "spikes.stimulus=a")))
                .length)
        .isOne();
    assertThat(refusal(keys(table("time,stimulus/5,a"), "spikes.stimulus=a")))
        .contains("150 of 200");
  }

  @Test
  void spikeTimesInTheSameFileAreNotTheTriggers() throws IOException {
    Map<String, byte[]> lists =
        Map.of(
            "spike_times.npy",
            Samples.npy(new double[] {1, 30}, 2),
            "shown.npy",
            Samples.npy(new double[] {5, 20, 35, 50}, 4));
    Path file = Files.write(folder.resolve("t.npz"), Samples.zip(lists));
    assertThat(refusal(keys("spikes.triggers=" + file))).contains("Name one");
    assertAllFour(open(keys("spikes.triggers=" + file + ":shown")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "trial,Onset (ms),Offset"
            + " (ms),rig/1,5000,15000,a/2,20000,29990,a/3,35000,45010,a/4,50000,60000,a",
        "time,iti,notes,trial,repeat,datetime/5,5,,1,1,2020-01-01 10:00/20,6,bubble,2,2,2020-01-01"
            + " 10:00/35,5,,3,3,2020-01-01 10:01/50,6,,4,4,2020-01-01 10:01",
        "onset,duration/5,12/20,12/35,11/50,12",
        "time,duration_ms/5,1/20,2/35,1/50,1",
        "stop_s,start_s/15,5/30,20/45,35/60,50",
        "id,start,stop/,ms,ms/0,5000,15000/1,20000,30000/2,35000,45000/3,50000,60000",
        "5 20 35 50"
      })
  void ordinaryTablesAreRead(String rows) throws IOException {
    assertAllFour(open(keys(table(rows))));
  }

  @Test
  void startsAndStopsAreOrdinary() {
    assertAllFour(open(keys("spikes.triggers=start_stop.csv")));
    assertThat(counts(open(keys("spikes.triggers=start_stop.csv", "spikes.offset=0.5")))[0][0])
        .doesNotContain(SpikeCounts.MISSING);
  }

  @Test
  void framesAfterAnEarlyStopAreMissing() throws IOException {
    short[][][] counts =
        counts(open(keys(table("start,stop/5,8/9,19/35,45"), "spikes.check-range=false")));
    assertThat(Arrays.copyOf(counts[0][0], 30)).containsOnly(1);
    assertThat(Arrays.copyOfRange(counts[0][0], 30, 100)).containsOnly(SpikeCounts.MISSING);
    assertThat(counts[1][0]).doesNotContain(SpikeCounts.MISSING);
    String halves = table("start,stop/5,10/20,25/35,40/50,55");
    assertThat(refusal(keys(halves))).contains("more than 5.0", "lasts 10.0", "FILE:COLUMN");
    assertAllFour(open(keys(halves + ":start")));
  }

  @Test
  void whatIsNoListOfTimesIsCalledThat() throws IOException {
    assertThat(refusal(keys("spikes.triggers=blank_times.csv")))
        .contains("the column time is empty", "line 2")
        .doesNotContain(":time");
    assertThat(refusal(keys(table("5,15/20,30")))).contains("start,stop");
  }

  @Test
  void listsBesideTheOneNamedCountAsColumns() throws IOException {
    Map<String, byte[]> lists =
        Map.of(
            "onsets.npy",
            Samples.npy(new double[] {5, 20, 35, 50}, 4),
            "condition.npy",
            Samples.npy(new double[] {1, 2, 1, 2}, 4));
    Path file = Files.write(folder.resolve("t.npz"), Samples.zip(lists));
    for (String triggers :
        List.of("spikes.triggers=" + file, "spikes.triggers=" + file + ":onsets")) {
      assertThat(refusal(keys(triggers))).contains("condition");
      assertTheMovie(open(keys(triggers, "spikes.stimulus=1")));
    }
  }

  @Test
  void theAdviceLeadsToTheTrialsOfAnNwbFile() throws IOException {
    movie = Recordings.npy(folder.resolve("m.npy"), Samples.ramp(6), 6, 1, 1);
    String spikes = "spikes=trials.nwb";
    String triggers = advised(refusal(keys(spikes)));
    short[] trial = {0, 1, 2, 0, 1, 2};
    assertThat(
            counts(
                open(keys(spikes, triggers, advisedFor("noise", refusal(keys(spikes, triggers)))))))
        .isDeepEqualTo(new short[][][] {{trial}, {trial}});
    assertThat(counts(open(keys(spikes, triggers, "spikes.columns=stimulus:none"))).length)
        .isEqualTo(4);
  }

  @Test
  void frameTimesHaveTheirStimuliAndTheirOrder() throws IOException {
    String rows =
        IntStream.range(0, 400)
            .mapToObj(
                k ->
                    k % 100
                        + ","
                        + (5 + k / 100 * 15 + k % 100 / 10.0)
                        + (k / 100 % 2 == 0 ? ",movie" : ",chirp"))
            .collect(Collectors.joining("/", "frame,time,stimulus/", ""));
    String times = table(rows).replace("triggers", "frame-times");
    assertTheMovie(open(keys(times, advisedFor("movie", refusal(keys(times))))));
    // Numbers are the levels of a flicker.
    table(rows.replace("movie", "0.3").replace("chirp", "-1"));
    assertAllFour(open(keys(times)));
    table(rows.replace("/7,", "/3,"));
    assertThat(refusal(keys(times, "spikes.stimulus=movie"))).contains("line 9", "order");
  }

  @Test
  void anOffsetMovesTheFramesAlongCountsByFrame() throws IOException {
    String counts =
        "spikes="
            + Recordings.npy(
                folder.resolve("c.npy"),
                IntStream.range(0, 100).mapToDouble(t -> t % 7).toArray(),
                100);
    assertThat(counts(open(keys(counts, "spikes.offset=0.2")))[0][0])
        .startsWith(2, 3, 4, 5, 6, 0)
        .endsWith(0, 1, -1, -1);
    assertThat(counts(open(keys(counts, "spikes.offset=-0.1")))[0][0])
        .startsWith(-1, 0, 1, 2)
        .endsWith(6, 0);
    assertThat(refusal(keys(counts, "spikes.offset=12.5"))).contains("spikes.offset");
  }
}
