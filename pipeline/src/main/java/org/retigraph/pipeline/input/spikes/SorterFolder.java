package org.retigraph.pipeline.input.spikes;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * What Kilosort and Phy leave in a folder. Only the few small files that are needed are touched.
 */
final class SorterFolder {
  private static final String TIMES = "spike_times.npy";
  private static final List<String> CLUSTERS = List.of("spike_clusters.npy", "spike_templates.npy");

  /** A person's labels come before the sorter's. */
  private static final List<String> LABELS =
      List.of("cluster_group.tsv", "cluster_groups.csv", "cluster_info.tsv", "cluster_KSLabel.tsv");

  private static final Pattern SAMPLE_RATE =
      Pattern.compile(
          "(?m)^[^#\\w\\n"
              + "]{0,80}sample_rate\\h*=\\h*(\\d[\\d_]*\\.?\\d*(?:[eE][+-]?\\d+)?)\\h*;?\\h*(?:#.*)?$");
  private static final int MOST_PARAMS_BYTES = 1 << 20;

  private final Path folder;
  private final RunLog log;

  private SorterFolder(Path folder, RunLog log) {
    this.folder = folder;
    this.log = log;
  }

  static Optional<SpikeTimes> find(Reading reading) {
    return at(reading.source().file())
        .map(folder -> new SorterFolder(folder, reading.log()).read(reading.settings()));
  }

  /** The folder that a path stands for. Its list of times alone would pool all its clusters. */
  static Optional<Path> at(Path path) {
    if (Files.isDirectory(path)) {
      return Optional.of(path).filter(folder -> Files.exists(folder.resolve(TIMES)));
    }
    return Set.of(TIMES, "params.py").contains(NumberedFiles.name(path))
            && CLUSTERS.stream().map(path::resolveSibling).anyMatch(Files::exists)
        ? Optional.of(path.resolveSibling("."))
        : Optional.empty();
  }

  static Stream<Path> files(Path folder) {
    return Stream.of(List.of(TIMES, "params.py"), CLUSTERS, LABELS)
        .flatMap(List::stream)
        .map(folder::resolve)
        .filter(Files::exists);
  }

  private SpikeTimes read(SpikeSettings settings) {
    double[] times = SpikeTimes.list(Source.of(recorded(folder.resolve(TIMES))));
    Path clusterFile =
        first(CLUSTERS)
            .orElseThrow(
                () ->
                    new InputException(
                        folder + " has no spike_clusters.npy. Copy the sorter's whole output."));
    double[] clusters = SpikeTimes.list(Source.of(clusterFile));
    if (clusters.length != times.length) {
      throw new InputException(
          clusterFile
              + " has "
              + clusters.length
              + " spikes, but "
              + TIMES
              + " has "
              + times.length
              + ". Copy both from one sorting.");
    }
    Map<Double, DoubleStream.Builder> trains = new TreeMap<>();
    for (int i = 0; i < times.length; i++) {
      trains.computeIfAbsent(clusters[i], id -> DoubleStream.builder()).add(times[i]);
    }
    Map<Double, String> labels = labels();
    List<Double> all = List.copyOf(trains.keySet());
    List<Double> kept =
        Arrays.stream(
                Quality.kept(
                    all.stream().map(id -> labels.getOrDefault(id, "")).toList(),
                    folder,
                    settings,
                    log))
            .mapToObj(all::get)
            .toList();
    trains.keySet().retainAll(Set.copyOf(kept));
    List<String> cells = kept.stream().map(SpikeTimes::plain).toList();
    return new SpikeTimes(
        cells,
        new double[][][] {
          trains.values().stream().map(train -> train.build().toArray()).toArray(double[][]::new)
        },
        new SpikeTimes.Clock(
            Optional.of(SpikeSettings.Unit.SAMPLES),
            first(List.of("params.py")).flatMap(SorterFolder::sampleRate),
            Optional.empty(),
            true),
        Gaps.NONE,
        cells);
  }

  private Optional<Path> first(List<String> names) {
    return names.stream()
        .map(folder::resolve)
        .filter(Files::exists)
        .findFirst()
        .map(this::recorded);
  }

  private Path recorded(Path file) {
    log.checksum(file);
    return file;
  }

  private Map<Double, String> labels() {
    Map<Double, String> labels = new HashMap<>();
    Optional<Path> file = first(LABELS);
    if (file.isEmpty()) {
      return labels;
    }
    TextTable table = TextTable.read(file.get());
    OptionalInt id = table.column("cluster_id", "cluster id", "id");
    OptionalInt group = table.column("group", "KSLabel");
    if (id.isEmpty() || group.isEmpty()) {
      throw new InputException(
          file.get() + " lacks the columns cluster_id and group. Save it again from Phy.");
    }
    for (int row = 0; row < table.rowCount(); row++) {
      String label = table.text(row, group.getAsInt()).toLowerCase(Locale.ROOT);
      String earlier = labels.put(table.number(row, id.getAsInt()), label);
      if (earlier != null && !earlier.equals(label)) {
        throw new InputException(
            file.get()
                + ", line "
                + table.line(row)
                + " gives a cluster a second label. Keep one.");
      }
    }
    return labels;
  }

  /** The file is Python, and is never run. Only ASCII matters in it, so any byte may stand. */
  private static Optional<Double> sampleRate(Path params) {
    try (InputStream in = Files.newInputStream(params)) {
      return SAMPLE_RATE
          .matcher(new String(in.readNBytes(MOST_PARAMS_BYTES), StandardCharsets.ISO_8859_1))
          .results()
          .map(match -> Double.parseDouble(match.group(1).replace("_", "")))
          .reduce((earlier, later) -> later)
          .filter(hertz -> hertz > 0 && Double.isFinite(hertz));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
