package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.input.array.Samples;

/**
 * Whatever could be ids, repeats or timing is used, or stops the reading with advice that works.
 */
class AccountingTest extends Binning {
  private static String sample(String name) {
    return Samples.resource("layouts") + "/" + name;
  }

  private static String written(String name) {
    return Samples.resource("libraries") + "/" + name;
  }

  private static int[] missing(short[] train) {
    return IntStream.range(0, train.length).filter(t -> train[t] == SpikeCounts.MISSING).toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "units_row.csv,auto,1",
    "alf,s,0",
    "alf/spikes.times.npy,s,0",
    "dated_names,s,2020.01.15 R1 a1a"
  })
  void labsFilesGiveTheirThreeCells(String name, String unit, String firstId) {
    SpikeCounts counts = bin(sample(name), TEN_SECONDS, "unit=" + unit);
    assertThat(totals(counts)).containsExactly(30, 20, 10);
    assertThat(counts.cells()).first().isEqualTo(firstId);
  }

  @Test
  void theColumnsOfMaxWellAndAxionAreAdvised() {
    String records = sample("frame_numbers.h5:data_store/data0000/spikes");
    String columns = "columns=cell:channel,time:frameno";
    run(records, TEN_SECONDS, "unit=samples", "sample-rate=20000").refused(columns, "3 cells");
    assertThat(
            totals(
                bin(
                    records,
                    TEN_SECONDS,
                    "unit=samples",
                    "sample-rate=20000",
                    "offset=4061.72835",
                    columns)))
        .containsExactly(30, 20, 10);
    String named = "columns=cell:Electrode,time:Time (s)";
    run(sample("spike_list.csv"), TEN_SECONDS).refused(named);
    assertThat(totals(bin(sample("spike_list.csv"), TEN_SECONDS, named)))
        .containsExactly(30, 20, 10);
  }

  @Test
  void unitsOf3BrainAreNumberedOnEachChannel() {
    String file = sample("channel_units.bxr");
    run(file, TEN_SECONDS, "unit=samples", "sample-rate=30000").refused("units-by-channel=true");
    SpikeCounts counts =
        bin(file, TEN_SECONDS, "unit=samples", "sample-rate=30000", "units-by-channel=true");
    assertThat(counts.cells()).containsExactly("17_1", "17_2", "402_1", "402_2", "955_1", "955_2");
    assertThat(totals(counts)).containsExactly(14, 16, 9, 11, 4, 6);
  }

  @Test
  void blocksOfMcDataToolAreReadOnceTheyAreUtf8() throws IOException {
    Path latin = Path.of(sample("channel_blocks.txt"));
    run(latin, TEN_SECONDS).refused("not UTF-8");
    String blocks = Files.readString(latin, StandardCharsets.ISO_8859_1);
    SpikeCounts counts = bin(text("a.txt", blocks), TEN_SECONDS);
    assertThat(counts.cells()).containsExactly("Spikes 1 21", "Spikes 1 31", "Spikes 1 41");
    assertThat(totals(counts)).containsExactly(30, 20, 10);
    String head = "t>Spikes 1 21>Unit/[ms]>[uV]/";
    run(lines(head + "1.0>-5>0/1.1>-9>0//7.0>-5>0/7.1>-9>0"), ONE_FRAME).refused("waveforms");
    run(lines(head + "1.0>-5>1//7.0>-5>2"), ONE_FRAME).refused("sorted units");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cell,time/,ms/1,100/2,200/1,300",
        "cell;time/-;[ms]/1;100/2;200/1;300",
        "Monday//cell>time>amplitude/id>(ms)>uV/1>100>5/2>200>6/1>300>7",
        "u1,u2/ms,ms/100,200/300,",
        "cell,time,amplitude/#,ms,uV/1,100,5/2,200,6/1,300,7",
        "cell,time_ms,amplitude/-,ms,kg/1,100,5/2,200,6/1,300,7"
      })
  void aRowOfUnitsBelongsToTheHeader(String rows) throws IOException {
    assertThat(totals(bin(lines(rows), ONE_FRAME))).containsExactly(2, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cell,block,time_s/1,a,0.1/1,a,0.5/1,b,0.2/1,b,0.6|repeat|block",
        "cell,contrast,time_s/1,0.25,0.1/1,0.5,0.2/1,0.25,0.5/1,0.5,0.6|stimulus|contrast",
        ",cell,time_s/0,1,0.1/0,1,0.5/1,1,0.2/1,1,0.6|repeat|index",
        ",time_s/7,0.1/12,0.2/7,0.5/12,0.6|cell|index",
        "cell,trial,direction,time_s/1,0,90,0.1/1,0,90,0.5/1,0,270,0.2/1,0,270,0.6|stimulus|direction",
        "unit,site,time_s/1,17,0.1/1,17,0.5/1,40,0.2/1,40,0.6|channel|site"
      })
  void aColumnThatMayDivideTheSpikesStopsTheReading(String rows, String role, String column)
      throws IOException {
    String divided = "columns=" + role + ":" + column;
    run(lines(rows), ONE_FRAME).refused(divided);
    String stimulus =
        "stimulus=" + Map.of("direction", "90", "contrast", "0.5").getOrDefault(column, "auto");
    assertThat(totals(bin(lines(rows), ONE_FRAME, divided, stimulus))).containsOnly(2);
    assertThat(totals(bin(lines(rows), ONE_FRAME, "columns=ignore:" + column))).containsExactly(4);
  }

  @Test
  void anIndexOfCellsCountsUnderAnyHeading() throws IOException {
    Path table = lines(",onset/7,0.1/12,0.2/7,0.5/12,0.6");
    run(table, ONE_FRAME, "unit=s").refused("spikes.columns=cell:index,time:onset");
    assertThat(pasted(table).cells()).containsExactly("7", "12");
  }

  @ParameterizedTest
  @ValueSource(strings = {"movie.", "**movie**", "<b>movie</b>&nbsp;"})
  void aStrayMarkMakesNoNewId(String spelling) throws IOException {
    Path table = text("a.csv", "cell,stimulus,time_s\n1,movie,0.1\n1," + spelling + ",0.2\n");
    run(table, ONE_FRAME, "stimulus=movie").refused("Spell them alike");
  }

  @Test
  void aSettingNamesTheChannels() throws IOException {
    Path table = lines("unit,site,time_s/1,17,0.1/1,17,0.5/1,40,0.2/1,40,0.6");
    assertThat(bin(table, ONE_FRAME, "columns=channel:site").cells())
        .containsExactly("17_1", "40_1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cell,amplitude,time_s/1,50,0.1/1,60,0.2/1,50,0.5/1,60,0.6/2,50,0.7/2,50,0.8",
        "cell,block,time_s/1,a,0.1/1,a,0.2/1,b,0.5/1,b,0.6/2,b,0.7/2,b,0.8",
        "cell,type,time_s/1,ON,0.1/1,ON,0.2/1,ON,0.5/1,ON,0.6/2,OFF,0.3/2,OFF,0.8",
        "cell,isi,time_s/1,0.1,0.1/1,0.12,0.2/1,0.3,0.5/1,0.14,0.6/2,0.7,0.3/2,0.5,0.8",
        ",cell,time_s/0,1,0.1/1,1,0.2/2,1,0.5/3,1,0.6/0,2,0.3/1,2,0.8"
      })
  void aColumnThatCannotIsOnlyNamed(String rows) throws IOException {
    assertThat(totals(bin(lines(rows), ONE_FRAME))).containsExactly(4, 2);
    assertThat(notes).contains("not used");
  }

  @Test
  void filesBesideAListAreItsColumnsUnlessTheyAreNumberedOtherwise() throws IOException {
    Path times = npy("rec1_st.npy", new double[] {0.1, 0.2, 0.5, 0.6});
    npy("rec2_clusters.npy", new double[] {1, 1, 1, 2});
    assertThat(totals(bin(times, ONE_FRAME, "unit=s"))).containsExactly(4);
    npy("rec1_who.npy", new double[] {4, 9, 4, 9});
    run(times, ONE_FRAME, "unit=s").refused("spikes.columns=cell:who", "ignore:who");
    assertThat(bin(times, ONE_FRAME, "unit=s", "columns=cell:who").cells())
        .containsExactly("4", "9");
    assertThat(totals(bin(times, ONE_FRAME, "unit=s", "columns=cell:none"))).containsExactly(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sorting", "sorting/spikes.npy"})
  void spikeInterfaceGivesItsIdsItsRateAndItsLabels(String name) {
    SpikeCounts counts = bin(written(name), TEN_SECONDS);
    assertThat(counts.cells()).containsExactly("7", "12", "3", "40");
    assertThat(totals(counts)).containsExactly(30, 20, 10, 0);
    assertThat(counts.counts()[0][2]).startsWith(0, 1, 0);
    assertThat(bin(written(name), TEN_SECONDS, "good-only=true").cells())
        .containsExactly("7", "12", "40");
  }

  @Test
  void spikeInterfacesSegmentsAndArchivesAreAdvised() {
    run(written("segments"), TEN_SECONDS).refused("spikes.columns=repeat:segment_index");
    SpikeCounts repeats = bin(written("segments"), TEN_SECONDS, "columns=repeat:segment_index");
    assertThat(repeats.cells()).containsExactly("7", "12", "3", "40");
    assertThat(repeats.repeats()).isEqualTo(2);
    assertThat(pasted(written("sorting.npz")).counts())
        .isDeepEqualTo(bin(written("tsgroup.npz"), TEN_SECONDS).counts());
  }

  @Test
  void pynappleGivesItsKeysItsSecondsAndItsTimeSupport() {
    SpikeCounts counts = bin(written("tsgroup.npz"), TEN_SECONDS);
    assertThat(counts.cells()).containsExactly("3", "7", "12", "40");
    assertThat(totals(counts)).containsExactly(10, 30, 20, 0);
    assertThat(missing(counts.counts()[0][0])).isEmpty();
    assertThat(missing(train(written("restricted.npz"), TEN_SECONDS)))
        .isEqualTo(IntStream.range(40, 60).toArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"by_channel.nwb", "by_group.nwb"})
  void invalidTimesHoldForTheProbeThatTheyName(String name) {
    SpikeCounts counts = bin(written(name), TEN_SECONDS);
    assertThat(counts.cells()).containsExactly("7", "12", "3", "40");
    assertThat(totals(counts)).containsExactly(30, 18, 10, 0);
    assertThat(missing(counts.counts()[0][0])).containsExactly(99);
    assertThat(missing(counts.counts()[0][1]))
        .containsExactly(10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 99);
    assertThat(notes).contains("probeF were not used");
  }

  @Test
  void aFormulaWithoutItsValueIsNoEmptyCell() {
    run(written("formulas.xlsx"), ONE_FRAME).refused("formula in B3");
  }

  @Test
  void silentRepeatsAreKeptIfTheyAreListedOrLieAmongTheOthers() throws IOException {
    Path listed = lines("cell,repeat,time_s/" + "a,0,0.5/".repeat(12) + "a,1,");
    assertThat(bin(listed, ONE_FRAME).counts()).isDeepEqualTo(new short[][][] {{{12}}, {{0}}});
    Path counts = npy("a.npy", new double[] {9, 8, 0, 0, 7, 9, 0, 0}, 4, 2);
    assertThat(bin(counts, "--spike-axes repeat,time").repeats()).isEqualTo(4);
    assertThat(notes).contains("kept as silent");
  }

  /** A spike in each frame of four repeats, as far as the recording goes. */
  private SpikeCounts recorded(double from, double to, double... later) throws IOException {
    List<Integer> starts = List.of(5, 20, 35, 50);
    double[] seconds =
        starts.stream()
            .flatMapToDouble(
                start -> IntStream.range(0, 100).mapToDouble(t -> start + t / 10.0 + 0.05))
            .filter(time -> time > from && time < to)
            .toArray();
    Path triggers =
        text("starts.txt", starts.stream().map(String::valueOf).collect(Collectors.joining("\n")));
    double[] all = DoubleStream.concat(Arrays.stream(seconds), Arrays.stream(later)).toArray();
    return bin(times(all), TEN_SECONDS, "triggers=" + triggers);
  }

  @Test
  void whatTheRecordingDoesNotCoverIsMissing() throws IOException {
    short[][][] counts = recorded(7, 53).counts();
    assertThat(missing(counts[0][0])).isEqualTo(IntStream.range(0, 20).toArray());
    assertThat(missing(counts[3][0])).isEqualTo(IntStream.range(30, 100).toArray());
    assertThat(notes).contains("end inside trial 3");
    assertThat(recorded(0, 38).repeats()).isEqualTo(3);
    assertThat(recorded(0, 45, 70).counts()[3][0]).containsOnly(0);
    // A later spike shows that the recording went on, and a short silence may be chance.
    assertThat(missing(recorded(0, 53, 70).counts()[3][0])).isEmpty();
    assertThat(missing(recorded(0, 59.5).counts()[3][0])).isEmpty();
  }

  /** Two cells in trials of twenty spikes each, with more columns made from a row's number. */
  private Path table(int trials, String headings, IntFunction<String> more) throws IOException {
    return text(
        "a.csv",
        IntStream.range(0, 20 * trials)
            .mapToObj(
                row -> row % 2 + "," + row / 20 + "," + row % 20 / 20.0 + "," + more.apply(row))
            .collect(Collectors.joining("\n", "cell,trial,time_s," + headings + "\n", "")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "depth_um",
        "amp (uV)",
        "quality",
        "confidence",
        "in_burst",
        "x,y",
        "w0,w1",
        "waveform_0",
        "template"
      })
  void measuresAreReadWithoutOptions(String headings) throws IOException {
    Path table = table(2, headings, row -> headings.replaceAll("[^,]+", "" + row % 3));
    assertThat(totals(bin(table, ONE_FRAME))).containsExactly(10, 10);
    assertThat(notes).contains("not used");
  }

  @ParameterizedTest
  @ValueSource(strings = {"direction", "stimulus_type", "amplitude", "whatever"})
  void aColumnThatChangesWithTheTrialIsACondition(String heading) throws IOException {
    Path table = table(4, heading, row -> "" + row / 20 % 2 * 90);
    run(table, ONE_FRAME).refused("taken for repeats", "stimulus:" + heading, "ignore:" + heading);
    assertThat(bin(table, ONE_FRAME, "columns=stimulus:" + heading, "stimulus=90").repeats())
        .isEqualTo(2);
    assertThat(bin(table, ONE_FRAME, "columns=ignore:" + heading).repeats()).isEqualTo(4);
  }

  /** One cell's spikes at two times in each of forty trials, with a column made from the row. */
  private Path fortyTrials(String heading, IntFunction<Integer> value) throws IOException {
    return lines(
        IntStream.range(0, 80)
            .mapToObj(row -> value.apply(row) + ",a," + (row % 2 * 500 + row * 37 % 499))
            .collect(Collectors.joining("/", heading + ",cell,time_ms/", "")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"trial_n", "iTrial", "repeat_count", "stim_repeat"})
  void aWordForARepeatLeadsTheAdvice(String heading) throws IOException {
    assertThat(pasted(fortyTrials(heading, row -> row / 2)).repeats()).isEqualTo(40);
    assertThat(bin(table(2, "spike_in_trial", row -> "" + row % 20), ONE_FRAME).repeats())
        .isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "index"})
  void anIndexThatStartsAnewWithTheTimesIsSuspect(String heading) throws IOException {
    run(fortyTrials(heading, row -> row % 39), ONE_FRAME).refused("column called trial");
    assertThat(totals(bin(fortyTrials(heading, row -> row), ONE_FRAME))).containsExactly(80);
  }

  @Test
  void aPolarityIsAMeasureOnlyWithoutRepeats() throws IOException {
    run(table(2, "polarity", row -> row % 4 < 2 ? "ON" : "OFF"), ONE_FRAME).refused("polarity");
    Path signs = lines("cell,time_s,polarity/a,0.1,1/a,0.2,-1/a,0.3,1/a,0.4,-1");
    assertThat(totals(bin(signs, ONE_FRAME))).containsExactly(4);
  }

  @Test
  void aTrialsStartAndBlockAreNoConditions() throws IOException {
    assertThat(
            bin(table(4, "trial_start,block", row -> row / 20 * 7 + "," + row / 40), ONE_FRAME)
                .repeats())
        .isEqualTo(4);
    run(table(4, "start_angle", row -> "" + row / 20 * 45), ONE_FRAME).refused("start_angle");
  }

  @Test
  void aConditionBesideTheStimulusJoinsIt() throws IOException {
    Path table = table(2, "stimulus,direction", row -> "bar," + (row % 4 < 2 ? -45 : 45));
    String both = "columns=stimulus:stimulus,stimulus:direction";
    run(table, ONE_FRAME).refused("added up", both);
    run(table, ONE_FRAME, "columns=stimulus:none").refused("direction");
    assertThat(totals(bin(table, ONE_FRAME, both, "stimulus=bar_45"))).containsExactly(5, 5);
  }

  @Test
  void aSuspectByItsValuesAloneIsIgnoredInTheTriedReading() throws IOException {
    Path table = table(1, "q,animal", row -> row % 3 + "," + row % 4 / 2);
    run(table, ONE_FRAME, "columns=ignore:q").refused("animal");
    run(table, ONE_FRAME, "columns=repeat:none").refused("animal");
    assertThat(totals(pasted(table(1, "q", row -> "" + row % 3)))).containsExactly(10, 10);
  }

  @Test
  void theLevelsOfAnIndexAreNoWaveform() throws IOException {
    run(table(1, "index_0,index_1", row -> row % 3 + "," + row), ONE_FRAME).refused("index_0");
    Path cells = lines("time_s,index_0,index_1/0.1,7,0/0.2,12,0/0.35,7,1/0.4,12,1/0.7,7,2/0.9,7,3");
    run(cells, ONE_FRAME).refused("cell:index_0");
    assertThat(totals(bin(cells, ONE_FRAME, "columns=cell:index_0"))).containsExactly(4, 2);
  }

  @Test
  void templatesAreTheCellsIfNothingElseIs() throws IOException {
    Path times = npy("times.npy", new double[] {0.1, 0.2, 0.5, 0.6});
    npy("templates.npy", new double[] {4, 9, 4, 9});
    run(times, ONE_FRAME, "unit=s").refused("cell:templates", "2 cells", "0.6 s;");
    assertThat(totals(bin(times, ONE_FRAME, "unit=s", "columns=cell:none"))).containsExactly(4);
  }

  @Test
  void aFolderIsRefusedWithTheArchiveInIt() throws IOException {
    Path saved = Files.createDirectory(folder.resolve("saved"));
    Files.copy(Path.of(written("sorting.npz")), saved.resolve("sorting_cached.npz"));
    run(saved, TEN_SECONDS).refused("sorting_cached.npz");
  }

  @Test
  void pynapplesGapsHoldThoughSpikesSitOnItsEnds() {
    assertThat(missing(train(written("gap.npz"), TEN_SECONDS)))
        .isEqualTo(IntStream.range(40, 60).toArray());
    assertThat(notes).contains("pickled metadata");
    bin(written("restricted.npz"), TEN_SECONDS);
    assertThat(notes).doesNotContain("pickled");
  }

  @Test
  void trialsWithPickledMetadataAreNotPooledUnasked() throws IOException {
    String triggers = "triggers=" + written("epochs.npz");
    run(times(0.5, 2.5), ONE_FRAME, triggers).refused("ignore:_metadata");
    assertThat(bin(times(0.5, 2.5), ONE_FRAME, triggers, "columns=ignore:_metadata").repeats())
        .isEqualTo(2);
  }

  @Test
  void raggedAndWideColumnsOfTrialsCount() throws IOException {
    Path file =
        Samples.hdf5(
            folder.resolve("t.h5"),
            hdf -> {
              hdf.putDataset("start_time", new double[] {0, 2});
              hdf.putDataset("tags", new String[] {"chirp", "bright", "movie"});
              hdf.putDataset("tags_index", new int[] {2, 3});
              hdf.putDataset("pos", new double[][] {{0, 1}, {50, 1}});
            });
    String triggers = "triggers=" + file;
    run(times(0.5, 2.5), ONE_FRAME, triggers, "columns=ignore:pos").refused("chirp_bright, movie");
    run(times(0.5, 2.5), ONE_FRAME, triggers, "columns=ignore:tags").refused("0_1, 50_1");
    assertThat(
            bin(times(0.5, 2.5), ONE_FRAME, triggers, "columns=ignore:tags,ignore:pos").repeats())
        .isEqualTo(2);
  }

  @Test
  void aBurstThatFailsAndATrialThatIsListedAreSilence() throws IOException {
    double[] bursts =
        DoubleStream.of(1, 8, 21)
            .flatMap(at -> IntStream.range(0, 12).mapToDouble(k -> at + k / 100.0))
            .toArray();
    assertThat(
            missing(
                bin(times(bursts), TEN_SECONDS, "triggers=" + text("t.txt", "0\n20"))
                    .counts()[1][0]))
        .isEmpty();
    String rows =
        IntStream.range(0, 130)
            .mapToObj(k -> "a," + k / 100 + "," + k % 100 / 10.0)
            .collect(Collectors.joining("/"));
    assertThat(missing(bin(lines("cell,trial,time_s/" + rows), TEN_SECONDS).counts()[1][0]))
        .isEmpty();
  }

  @Test
  void theOnlyRecordedTrialEndsWithItsLastSpike() throws IOException {
    assertThat(missing(recorded(0, 12).counts()[0][0]))
        .isEqualTo(IntStream.range(70, 100).toArray());
  }

  @Test
  void aCountThatIsTooLargeIsCalledThat() throws IOException {
    run(npy("a.npy", new double[] {1, 40_000, 0}), "").refused("too large", "32,767");
    assertThat(train(npy("b.npy", new double[] {1, 32_767, 0}), "")).containsExactly(1, 32_767, 0);
  }
}
