package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.input.array.Samples;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Runs {@code retigraph bin} in a folder, and reads back what it wrote. */
abstract class Binning {
  static final String TEN_SECONDS = "--rate 10 --frames 100";
  static final String ONE_FRAME = "--rate 1 --frames 1";

  @TempDir Path folder;

  /** What the last successful run printed on stderr. */
  String notes = "";

  Path text(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  Path npy(String name, double[] values, int... shape) throws IOException {
    return Files.write(folder.resolve(name), Samples.npy(values, shape));
  }

  /** One cell's spikes, in seconds. */
  Path times(double... seconds) throws IOException {
    return text(
        "times.csv",
        Arrays.stream(seconds)
            .mapToObj(time -> "1," + time + "\n")
            .collect(Collectors.joining("", "cell,time (s)\n", "")));
  }

  /** Settings are given without their prefix, as in {@code unit=ms}. */
  Cli run(Object spikes, String options, String... settings) {
    return Cli.run(
        "bin",
        spikes,
        options.isEmpty() ? List.of() : List.of(options.split(" ")),
        Arrays.stream(settings).map(setting -> "--set=spikes." + setting).toList(),
        "--out",
        out());
  }

  Path out() {
    return folder.resolve("out.npy");
  }

  SpikeCounts bin(Object spikes, String options, String... settings) {
    notes = run(spikes, options, settings).succeeded().err();
    return read(out());
  }

  /** The counts of the first cell in the first repeat. */
  short[] train(Object spikes, String options, String... settings) {
    return bin(spikes, options, settings).counts()[0][0];
  }

  static SpikeCounts read(Path file) {
    Spikes spikes =
        SpikeFiles.open(Source.of(file), Optional.empty(), SpikeSettings.DEFAULT, new RunLog());
    return spikes.perFrame(spikes.frames().orElseThrow(), Optional.empty());
  }

  Path phy(double[] samples, double[] clusters) throws IOException {
    Files.createDirectories(folder.resolve("phy"));
    npy("phy/spike_times.npy", samples, samples.length, 1);
    npy("phy/spike_clusters.npy", clusters);
    text(
        "phy/params.py",
        "dat_path = r'D:\\raw.dat'\r\n# sample_rate = 1\r\nsample_rate = 20_000.  # Hz\r\n");
    return folder.resolve("phy");
  }

  Path nwb(long[] ids, int[] ends, double[] seconds) {
    return Samples.hdf5(
        folder.resolve("a.nwb"),
        hdf -> {
          var units = hdf.putGroup("units");
          units.putDataset("id", ids);
          units.putDataset("spike_times_index", ends);
          units.putDataset("spike_times", seconds);
        });
  }

  static long[] totals(SpikeCounts counts) {
    return Arrays.stream(counts.counts()[0]).mapToLong(PaddingCheck::sum).toArray();
  }

  Path lines(String rows) throws IOException {
    return text("a.txt", rows.replace('/', '\n').replace('>', '\t'));
  }

  /** The counts under the options that {@code inspect} ends with. */
  SpikeCounts pasted(Object file) {
    List<String> lines = Cli.run("inspect", file).succeeded().out().lines().toList();
    List<String> options = List.of(lines.get(lines.size() - 1).strip().replace("'", "").split(" "));
    assertThat(options).first().isEqualTo("--spikes");
    return bin(
        options.get(1),
        String.join(" ", options.subList(2, options.size())).concat(" " + TEN_SECONDS).strip());
  }
}
