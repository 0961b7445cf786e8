package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.input.array.Samples;

class InspectTest extends Binning {
  private static String inspect(Object source) {
    return Cli.run("inspect", source).succeeded().out();
  }

  @Test
  void listsAContainerOrOnePartOfIt() {
    Path mat = Samples.resource("version73.mat");
    assertThat(inspect(mat))
        .contains(
            "version 7.3",
            "spikes: cell array of shape (2, 3)",
            "stimulus/plain: numbers of shape (3, 4, 5)",
            "--movie-axes")
        .doesNotContain("#refs#");
    assertThat(inspect(mat + ":stimulus")).contains("stimulus/chunked").doesNotContain("sparse");
    Cli.run("inspect", mat + ":spiks").refused("Did you mean 'spikes'");
  }

  @Test
  void saysHowSpikesWouldBeRead() throws IOException {
    assertThat(inspect(phy(new double[] {5, 9}, new double[] {3, 8})))
        .contains("2 spike times of 2 cells", "5 to 9 samples at 20000 Hz", "ids 3, 8");
    assertThat(inspect(nwb(new long[] {6}, new int[] {1}, new double[] {0.5})))
        .contains("0.5 s", "ids 6", "units/spike_times:");
    assertThat(inspect(text("a.csv", "cell,time\n4,1\n")))
        .contains("spikes.unit must give", "columns cell, time");
  }

  @Test
  void offersAnNwbTableOfTrialsAsTriggersAndNotAsSpikes() {
    Path file = Samples.resource("stimuli/trials.nwb");
    String table = file + ":intervals/trials";
    String[] account = {
      "a table of 4 trials, with the stimuli ", "spikes.triggers=" + table, "spikes.stimulus=NAME"
    };
    assertThat(inspect(table)).contains(account).doesNotContain("--spikes");
    assertThat(inspect(file))
        .contains(account)
        .contains("--spikes")
        .doesNotContain("specifications/")
        .doesNotContainPattern("from [\\d.]{10}| to [\\d.]{10}");
    assertThat(inspect(file + ":units")).doesNotContain("spikes.triggers");
  }

  @Test
  void saysHowAnArrayWouldBeRead() throws IOException {
    assertThat(inspect(npy("a.npy", new double[24], 2, 3, 4))).contains("(2, 3, 4)", "time,y,x");
    Path labels = Files.write(folder.resolve("my labels"), Samples.idx(new double[] {1, 2}, 2));
    assertThat(inspect(labels).strip()).endsWith("--labels '" + labels + "'");
  }

  @Test
  void offersOnlyWhatTheValuesAndTheShapeAllow() throws IOException {
    assertThat(inspect(lines("0.3/0.1/0.2"))).doesNotContain("--spikes");
    assertThat(inspect(lines("0 1/2 0/0 0/1 1/".repeat(3))))
        .contains("--spike-axes time,cell")
        .doesNotContain("spikes.unit=");
    Path stack =
        Samples.hdf5(folder.resolve("a.h5"), hdf -> hdf.putDataset("a", new int[3][4][32][48]));
    assertThat(inspect(stack)).contains("--movie-axes time,colour,y,x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Channel,Unit,time_s/1,1,0.5/2,1,2/1,1,4/1,1,9",
        "time_s,Electrode,Amplitude/0.5,A1,0.4/2,A2,0.2/4,A1,0.7/9,A1,0.1",
        "0.5 4.1 9.2/2.3",
        "1,2/0.5,2.3/4.1,/9.2,",
        "sig1,sig2,Event1/0.5,2.3,1/4.1,,/9.2,,"
      })
  void followsTheAdviceOfARefusal(String rows) throws IOException {
    run(lines(rows), TEN_SECONDS, "unit=s").refused("a.txt");
    assertThat(totals(pasted(lines(rows)))).containsExactly(3, 1);
  }
}
