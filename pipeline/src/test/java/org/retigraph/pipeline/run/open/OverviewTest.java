package org.retigraph.pipeline.run.open;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.array.Samples;

class OverviewTest extends Opening {
  @Test
  void itCountsWhatWasReadAndWhatWasLeftOut() throws IOException {
    Path movie = Recordings.npy(folder.resolve("m.npy"), Samples.ramp(120), 20, 2, 3);
    Path spikes =
        Files.writeString(
            folder.resolve("s.csv"),
            """
            cell,time_s
            a,0.1
            b,0.2
            b,1.9
            b,5.5
            c,1
            c,1.1
            c,1.2
            c,1.3
            c,5.1
            c,5.2
            c,9
            """);
    Path trials = Files.writeString(folder.resolve("t.csv"), "start,stop\n0,2\n5,6\n");
    open("movie=" + movie, "rate=10", "spikes=" + spikes, "spikes.triggers=" + trials);
    assertThat(log.overview())
        .containsExactly(
            "Read: 3 cells in 2 trials of 2 s, 20 frames of 3 x 2 pixels (width x height) at 10"
                + " Hz.",
            "Median firing rate: 1 spikes a second, with cells from 0.333 to 2.",
            "Left out: 1 of 11 spikes, outside the stimulus; 30 missing counts.");
  }

  @Test
  void listsThatWereLeftOutAreNamed() throws IOException {
    Path movie = Recordings.npy(folder.resolve("m.npy"), Samples.ramp(6), 6, 1, 1);
    Path spikes =
        Files.writeString(folder.resolve("s.csv"), "cell1,cell2,ds\n0.1,0.2,0.3\n0.4,0.5,\n");
    open("movie=" + movie, "rate=10", "spikes=" + spikes, "spikes.unit=s");
    assertThat(log.overview()).last().isEqualTo("Left out: the lists ds.");
  }

  @Test
  void aRunAndItsReportBeginWithIt() throws IOException {
    Path data = Samples.resource("stimuli");
    Path out = folder.resolve("out");
    Cli run =
        Cli.run(
                "run",
                "--movie",
                data.resolve("noise.npz"),
                "--spikes",
                data.resolve("noise_spikes.csv"),
                "--set=spikes.frame-times=" + data.resolve("frame_times.txt"),
                "--extractor=pixels",
                "--set=pixels.window=1",
                "--model=ridge",
                "--set=protocol.folds=2",
                "--quiet",
                "--no-cache",
                "--out",
                out)
            .succeeded();
    assertThat(run.out())
        .startsWith("Read: 2 cells in 1 trial of ")
        .contains("8 x 8 pixels (width x height) at 60 Hz");
    assertThat(Files.readString(out.resolve("report.html")))
        .contains(run.out().lines().limit(3).toList());
  }
}
