package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.input.array.Samples;

/** Nothing becomes a cell, a repeat or a spike because it happens to lie among the trains. */
class TrainsTest extends Binning {
  private static final double[] RISING = {0.1, 0.2, 0.4, 0.5, 0.7, 0.95};

  private Path beside(String name, int... values) {
    return Samples.hdf5(
        folder.resolve(name + ".h5"),
        hdf -> {
          hdf.putDataset("spikes", RISING);
          hdf.putDataset(name, values);
        });
  }

  private Path files(String... names) throws IOException {
    Path units = Files.createTempDirectory(folder, "units");
    for (int k = 0; k < names.length; k++) {
      Files.writeString(units.resolve(names[k] + ".txt"), "0.5\n".repeat(k + 1));
    }
    return units;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# cell 3, spike times/0.1/0.2/# block 2/0.3",
        "# spike times/0.1/# amplifier restarted/0.2/0.3",
        "time/0.1/# block 2/0.2/0.3"
      })
  void commentsDoNotDivideARisingTrain(String rows) throws IOException {
    assertThat(totals(bin(lines(rows), ONE_FRAME, "unit=s"))).containsExactly(3);
  }

  @Test
  void axesMakeCommentsNames() throws IOException {
    assertThat(
            totals(bin(lines("# a/0.1/0.2/# b/0.3"), ONE_FRAME + " --spike-axes cell", "unit=s")))
        .containsExactly(2, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "12a/0.2/13a/0.1,12a,13a",
    "Unit>0/0.2/Unit>1/0.1,Unit 0,Unit 1",
    "Unit 0/Ch 5/0.2/Unit 1/Ch 6/0.1,Unit 0 Ch 5,Unit 1 Ch 6"
  })
  void aStackedNameMayBeginWithADigitOrFillTwoCellsOrLines(String rows, String first, String second)
      throws IOException {
    assertThat(bin(lines(rows), ONE_FRAME, "unit=s").cells()).containsExactly(first, second);
  }

  @Test
  void aNeighbourDividesARisingListOnlyOnRequest() {
    String trials = beside("trial", 0, 0, 0, 1, 1, 1) + ":spikes";
    assertThat(bin(trials, ONE_FRAME, "unit=s").counts()).isDeepEqualTo(new short[][][] {{{6}}});
    assertThat(notes).contains("spikes.columns=repeat:trial");
    assertThat(bin(trials, ONE_FRAME, "unit=s", "columns=repeat:trial").repeats()).isEqualTo(2);
    run(folder.resolve("trial.h5"), ONE_FRAME, "unit=s").refused("Name one");
    String bursts = beside("burst_index", 0, 2) + ":spikes";
    assertThat(totals(bin(bursts, ONE_FRAME, "unit=s"))).containsExactly(6);
    assertThat(notes).contains("--spike-axes cell");
    assertThat(totals(bin(bursts, ONE_FRAME + " --spike-axes cell", "unit=s")))
        .containsExactly(2, 4);
  }

  @Test
  void idsUnderAnUnknownNameAreAdvisedAndNeverMergedByInspect() {
    Path file =
        Samples.hdf5(
            folder.resolve("a.h5"),
            hdf -> {
              hdf.putDataset("st", new double[] {0.5, 2.2, 2.4, 9.1});
              hdf.putDataset("assigns", new int[] {4, 7, 4, 4});
            });
    run(file, TEN_SECONDS, "unit=s").refused("--set spikes.columns=cell:assigns,time:st");
    assertThat(totals(pasted(file))).containsExactly(3, 1);
    assertThat(totals(pasted(file + ":st"))).containsExactly(3, 1);
  }

  @Test
  void listsThatAreNotNamedAlikeMustBeChosen() throws IOException {
    Path dated = files("0115_cell0", "0115_cell1", "0115_frametimes");
    run(dated, ONE_FRAME, "unit=s").refused("0115_frametimes", "'spikes.lists=0115_cell*'");
    assertThat(totals(bin(dated, ONE_FRAME, "unit=s", "lists=0115_cell*"))).containsExactly(1, 2);
    run(dated, ONE_FRAME, "unit=s", "lists=unit*").refused("no list called unit*");
    Path typed = files("ds1", "off_alpha", "on_alpha");
    run(typed, ONE_FRAME, "unit=s").refused("'spikes.lists=*'");
    assertThat(totals(bin(typed, ONE_FRAME, "unit=s", "lists=*"))).containsExactly(1, 2, 3);
    run(times(0.5), ONE_FRAME, "lists=a").refused("Leave out spikes.lists");
  }

  @Test
  void namesMayGiveCellsAndRepeats() throws IOException {
    assertThat(
            bin(files("c0_trial1", "c0_trial2", "c1_trial1", "c1_trial2"), ONE_FRAME, "unit=s")
                .counts())
        .isDeepEqualTo(new short[][][] {{{1}, {3}}, {{2}, {4}}});
    run(files("c0_trial1", "c0_trial2", "c1_trial1"), ONE_FRAME, "unit=s")
        .refused("2 cells and 2 repeats");
  }

  @Test
  void theRepeatsNumberComesBeforeItsName() throws IOException {
    assertThat(
            bin(lines("cell,trial_name,trial,time_s/1,noise,0,0.1/1,noise,1,0.2"), ONE_FRAME)
                .repeats())
        .isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"u1>u2/0.1>0.2/0.3>0.4/0.5", ",u1,u2/0,0.1,0.2/1,0.3,0.4/2,0.5,"})
  void oneColumnOfARaggedTableCanBePicked(String rows) throws IOException {
    assertThat(totals(bin(lines(rows) + ":u2", ONE_FRAME, "unit=s"))).containsExactly(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,2/100,200/300,|time,cell",
        "12,7/100.5,200.5/300.5,|time,cell",
        "1,100.5,300.5/2,200.5|cell,time"
      })
  void numbersThatMayBeNamesAreNotTakenForSpikes(String rows, String axes) throws IOException {
    String options = ONE_FRAME + " --spike-axes " + axes;
    run(lines(rows), options, "unit=ms").refused("spikes.header=true");
    assertThat(totals(bin(lines(rows), options, "unit=ms", "header=true")))
        .containsExactlyInAnyOrder(2, 1);
    assertThat(totals(bin(lines(rows), options, "unit=ms", "header=false"))).containsExactly(3, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {",0,1/0,100.5,200.5/1,300.5,", "index,u1,u2/0,100.5,200.5/1,300.5,"})
  void anIndexIsNoCell(String rows) throws IOException {
    assertThat(totals(bin(lines(rows), ONE_FRAME + " --spike-axes time,cell", "unit=ms")))
        .containsExactly(2, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.3/0.1/0.2", "trial,time/1,0.3/1,0.1/1,0.2"})
  void anUnsortedTrainIsReadOnRequest(String rows) throws IOException {
    run(lines(rows), ONE_FRAME, "unit=s").refused("--set spikes.check-order=false");
    assertThat(totals(bin(lines(rows), ONE_FRAME, "unit=s", "check-order=false")))
        .containsExactly(3);
  }
}
