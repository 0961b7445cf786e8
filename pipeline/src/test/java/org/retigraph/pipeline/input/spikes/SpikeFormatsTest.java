package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Cell;

class SpikeFormatsTest extends Binning {

  /** A spike at a sample of a 20 kHz clock that starts with its repeat. */
  private record Spike(int cell, int repeat, int sample) {
    double onTheClock() {
      return 100_000 * (repeat + 1) + sample;
    }
  }

  private static List<Spike> scatter(SpikeCounts counts) {
    SplittableRandom random = new SplittableRandom(3);
    List<Spike> spikes = new ArrayList<>();
    for (int cell = 0; cell < counts.cells().size(); cell++) {
      for (int repeat = 0; repeat < counts.repeats(); repeat++) {
        for (int t = 0; t < counts.frames(); t++) {
          for (int k = 0; k < counts.counts()[repeat][cell][t]; k++) {
            int first = (t * 1000 + 2) / 3;
            spikes.add(
                new Spike(
                    cell, repeat, random.nextBoolean() ? first : first + random.nextInt(333)));
          }
        }
      }
    }
    return spikes;
  }

  @Test
  void aSimulatedRecordingGivesTheSameCountsInEveryFormat() throws IOException {
    Path made = folder.resolve("made");
    Cli.run("simulate", "--frames", 240, "--cells", 3, "--repeats", 2, "--out", made).succeeded();
    SpikeCounts truth = read(made.resolve("spikes.npy"));
    List<Spike> spikes = scatter(truth);
    assertThat(spikes).hasSizeGreaterThan(50);
    Cell cells = Mat5.newCell(3, 2);
    for (int item = 0; item < 6; item++) {
      int wanted = item;
      double[] ms =
          spikes.stream()
              .filter(s -> s.cell + 3 * s.repeat == wanted)
              .mapToDouble(s -> s.sample / 20.0)
              .toArray();
      cells.set(item, Samples.matrix(ms, ms.length, 1));
    }
    String rows =
        spikes.stream()
            .map(s -> s.cell + "," + s.repeat + "," + s.sample / 20_000.0 + "\n")
            .collect(Collectors.joining("", "cell,repeat,time\n", ""));
    double[] samples = spikes.stream().mapToDouble(Spike::onTheClock).toArray();
    int[] ends =
        IntStream.range(0, 3)
            .map(cell -> (int) spikes.stream().filter(s -> s.cell <= cell).count())
            .toArray();
    String triggers = "triggers=" + text("triggers.txt", "5\n10\n");
    String options = "--rate 60 --frames 240";
    String binned = "--spike-axes repeat,cell,time";
    double[] flat = Samples.rowMajor(ArrayFiles.open(Source.of(made.resolve("spikes.npy"))));
    assertThat(
            List.of(
                bin(text("a.csv", rows), options, "unit=s"),
                bin(text("a.tsv", rows.replace(',', '\t').replace('.', ',')), options, "unit=s"),
                bin(
                    Samples.mat(folder.resolve("a.mat"), Map.of("spikes", cells)),
                    options,
                    "unit=ms"),
                bin(
                    phy(samples, spikes.stream().mapToDouble(Spike::cell).toArray()),
                    options,
                    triggers,
                    "clock-unit=s"),
                bin(
                    nwb(
                        new long[] {0, 1, 2},
                        ends,
                        Arrays.stream(samples).map(s -> s / 20_000).toArray()),
                    options,
                    triggers),
                bin(
                    Samples.mat(
                        folder.resolve("b.mat"), Map.of("counts", Samples.matrix(flat, 2, 3, 240))),
                    binned),
                bin(
                    Samples.hdf5(
                        folder.resolve("b.h5"), hdf -> hdf.putDataset("counts", truth.counts())),
                    binned),
                bin(
                    Files.write(
                        folder.resolve("b.npz"),
                        Samples.zip(Map.of("c.npy", Samples.npy(flat, 2, 3, 240)))),
                    binned)))
        .allSatisfy(counts -> assertThat(counts).usingRecursiveComparison().isEqualTo(truth));
  }

  @Test
  void phyLeavesOutNoiseAndReadsNoOtherFile() throws IOException {
    Path phy = phy(new double[] {1, 2, 3, 4}, new double[] {10, 2, 7, 30});
    text(
        "phy/cluster_group.tsv",
        "cluster_id\tgroup\r\n\r\n2\tgood\r\n\t\r\n7\tNoise\r\n30\t\r\n99\tgood\r\n\r\n");
    text("phy/cluster_KSLabel.tsv", "cluster_id\tKSLabel\n10\tgood\n");
    text("phy/analysis.csv", "cluster_id,group\n2,noise\n");
    text("phy/raw.dat", "voltages");
    assertThat(bin(phy, ONE_FRAME).cells()).containsExactly("2", "10", "30");
    assertThat(notes).contains("labelled noise: 1 of 4");
    assertThat(bin(phy.resolve("spike_times.npy"), ONE_FRAME, "good-only=true").cells())
        .containsExactly("2");
    RunLog log = new RunLog();
    SpikeFiles.open(Source.of(phy), Optional.empty(), SpikeSettings.DEFAULT, log);
    assertThat(log.checksums().keySet())
        .map(NumberedFiles::name)
        .containsExactlyInAnyOrder(
            "spike_times.npy", "spike_clusters.npy", "params.py", "cluster_group.tsv");
  }

  @Test
  void phyNeedsItsSampleRateAndItsTriggersUnit() throws IOException {
    Path phy = phy(new double[] {30_000}, new double[] {0});
    assertThat(train(phy, "--rate 1 --frames 2")).containsExactly(0, 1);
    run(phy, ONE_FRAME, "triggers=" + text("t.txt", "1\n")).refused("t.txt", "spikes.clock-unit");
    text("phy/params.py", "sample_rate = 3 * 10000\n");
    run(phy, ONE_FRAME).refused("spikes.sample-rate");
    assertThat(train(phy, "--rate 1 --frames 2", "sample-rate=40000")).containsExactly(1, 0);
    run(phy(new double[] {1, 2}, new double[] {0}), ONE_FRAME).refused("1 spikes", "has 2");
  }

  @Test
  void aSilentCellKeepsItsPlaceAndItsId() throws IOException {
    Path nwb = nwb(new long[] {6, 191, 206}, new int[] {1, 1, 3}, new double[] {0.1, 0.2, 0.3});
    Path table = text("a.csv", "Unit ID;Time [s]\n206;0,2\n191;\n6,0;0,1\n206;0,3\n");
    for (Object spikes : List.of(nwb, nwb + ":units/spike_times", table)) {
      SpikeCounts counts = bin(spikes, ONE_FRAME);
      assertThat(counts.cells()).containsExactly("6", "191", "206");
      assertThat(counts.counts()).isDeepEqualTo(new short[][][] {{{1}, {0}, {2}}});
      assertThat(notes).contains("Silent", "191");
    }
    run(nwb(new long[] {1, 2}, new int[] {2, 1}, new double[] {0.1}), ONE_FRAME).refused("damaged");
  }

  @Test
  void aVersion73CellArrayIsCellsByRepeats() {
    String spikes = Samples.resource("version73.mat") + ":spikes";
    assertThat(bin(spikes, "--rate 50 --frames 2", "unit=ms").counts())
        .isDeepEqualTo(new short[][][] {{{2, 0}, {0, 2}}, {{0, 0}, {1, 0}}, {{0, 1}, {0, 0}}});
    assertThat(bin(spikes, "--rate 50 --frames 2 --spike-axes repeat,cell", "unit=ms").cells())
        .hasSize(3);
  }

  @Test
  void aRowOfListsNeedsItsAxisNamedAndLosesItsPadding() throws IOException {
    var units =
        Mat5.newStruct(1, 2)
            .set("times", 0, Samples.matrix(new double[] {0, 0.5, 0, 0}, 1, 4))
            .set("times", 1, Samples.matrix(new double[] {0, 0, 0, Double.NaN}, 1, 4));
    String spikes = Samples.mat(folder.resolve("a.mat"), Map.of("units", units)) + ":units.times";
    run(spikes, ONE_FRAME, "unit=s").refused("(1, 2)", "--spike-axes");
    assertThat(bin(spikes, ONE_FRAME + " --spike-axes cell", "unit=s").counts())
        .isDeepEqualTo(new short[][][] {{{2}, {0}}});
    assertThat(notes).contains("padding: 6");
  }

  @Test
  void repeatsOfZerosArePaddingOnlyWhereTheOthersAreLively() throws IOException {
    String axes = "--spike-axes repeat,time";
    assertThat(bin(npy("a.npy", new double[] {9, 8, 7, 9, 0, 0}, 3, 2), axes).repeats())
        .isEqualTo(2);
    assertThat(notes).contains("left out as padding");
    assertThat(bin(npy("b.npy", new double[] {1, 0, 0, 1, 0, 0}, 3, 2), axes).repeats())
        .isEqualTo(3);
  }

  @Test
  void countsAreWholeAndNotNegativeUnlessAllAreSigns() throws IOException {
    assertThat(train(npy("a.npy", new double[] {-1, 1, -1}), "")).containsExactly(0, 1, 0);
    run(npy("b.npy", new double[] {-1, 0, 1}), "").refused("-1.0 at time 0");
    run(npy("c.npy", new double[] {0, 0.5}), "").refused("0.5 at time 1", "not rates");
    run(npy("d.npy", new double[6], 2, 3), "").refused("(2, 3)", "--spike-axes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cell,time,count/1,0.5,0|one row for each spike",
        "time,a,b/0.5,0,1|one row for each spike",
        "cell,onset/1,0.5|one row for each spike",
        "cell,t,time/1,0.5,0.6|several columns of times",
        "cell,time/1,0.5/,0.6|line 3",
        "cell,time/1,0.5/Total,0.5|line 3",
        "cell,time|no spikes",
        "1,0.5/2,0.6|header cell,time"
      })
  void refusesATableThatIsNotOneOfSpikes(String rows, String words) throws IOException {
    run(text("a.csv", rows.replace('/', '\n')), ONE_FRAME, "unit=s").refused("a.csv", words);
  }

  @Test
  void opensCountsOfFormatVersion1() {
    SpikeCounts counts = read(Samples.resource("counts-v1.npy"));
    assertThat(counts.cells()).containsExactly("6", "191");
    assertThat(counts.counts())
        .isDeepEqualTo(new short[][][] {{{0, 1, 0}, {2, 0, 0}}, {{0, 0, 0}, {0, 0, 0}}});
  }

  @Test
  void neverOverwritesItsInput() throws IOException {
    run(npy("out.npy", new double[] {0, 1}), "").refused("is an input");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table.csv",
        "phy/params.py",
        "phy/cluster_group.tsv",
        "phy/spike_clusters.npy",
        "a.nwb",
        "cells.mat",
        "counts.json"
      })
  void aMutatedFileIsReadOrRefusedButNothingElse(String name) throws IOException {
    phy(new double[] {1, 2, 3}, new double[] {1, 2, 2});
    text("phy/cluster_group.tsv", "cluster_id\tgroup\n1\tnoise\n2\tgood\n");
    text("table.csv", "Title\n\"cell\";trial;time_s\n1;1;0,5\n2;1;1e-1\n\n2;2;0,25\n");
    nwb(new long[] {1, 2}, new int[] {1, 2}, new double[] {0.1, 0.2});
    Samples.mat(
        folder.resolve("cells.mat"), Map.of("c", Mat5.newCell(2, 1).set(0, Mat5.newScalar(0.5))));
    CountsFile.write(
        SpikeCounts.numbered(new short[][][] {{{1}, {2}}}), folder.resolve("counts.npy"));
    Source source = Source.of(folder.resolve(name.replaceFirst("/.*", "").replace("json", "npy")));
    SpikeSettings settings =
        Experiment.defaults()
            .with("spikes.unit", name.endsWith("mat") ? "s" : "auto")
            .settings()
            .get(SpikeSettings.class);
    Path file = folder.resolve(name);
    byte[] original = Files.readAllBytes(file);
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int trial = 0; trial < 150; trial++) {
      Files.delete(file);
      Files.write(file, trial == 0 ? original : Samples.mutated(original, random));
      try {
        Spikes spikes = SpikeFiles.open(source, Optional.empty(), settings, new RunLog());
        assertThat(spikes.perFrame(1, Optional.of(new FrameRate(1, 1))).frames()).isOne();
      } catch (InputException e) {
        assertThat(trial).as(e.getMessage()).isPositive();
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"channel,unit", "Electrode,Cluster", "tetrode_id,cell"})
  void unitsThatAreNumberedOnEachChannelAreNeverMergedUnasked(String columns) throws IOException {
    Path table = text("a.csv", columns + ",time_s\n10,1,0.1\n2,1,0.2\n2,1,0.3\n2,2,0.3\n");
    String oneFrame = "--rate 1 --frames 1";
    run(table, oneFrame).refused("cell 1", "10 and 2", "spikes.units-by-channel");
    SpikeCounts apart = bin(table, oneFrame, "units-by-channel=true");
    assertThat(apart.cells()).containsExactly("2_1", "2_2", "10_1");
    assertThat(apart.counts()).isDeepEqualTo(new short[][][] {{{2}, {1}, {1}}});
    assertThat(notes).doesNotContain("not used");
    assertThat(bin(table, oneFrame, "units-by-channel=false").counts())
        .isDeepEqualTo(new short[][][] {{{3}, {1}}});
    assertThat(bin(text("b.csv", columns + ",time_s\n4,1,0.1\n4,2,0.2\n"), oneFrame).cells())
        .containsExactly("1", "2");
  }

  @Test
  void microsecondsAreNotSeconds() {
    assertThat(Headings.unitIn("Time (\u00b5s)")).contains(SpikeSettings.Unit.US);
  }

  @Test
  void responsesToDifferentStimuliAreNotAddedUp() throws IOException {
    String rows = "cell,Stimulus,presentation,time_s\n1,fish,1,0.1\n1,fish,2,0.2\n";
    assertThat(bin(text("a.csv", rows), "--rate 1 --frames 1").counts())
        .isDeepEqualTo(new short[][][] {{{1}}, {{1}}});
    run(text("b.csv", rows + "1,flash,1,0.3\n"), "--rate 1 --frames 1")
        .refused("fish, flash", "--set spikes.stimulus=fish");
  }
}
