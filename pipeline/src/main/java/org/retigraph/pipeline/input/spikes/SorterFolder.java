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
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.io.Json;
import org.retigraph.pipeline.util.io.Source;

/**
 * What Kilosort, Phy or SpikeInterface leave in a folder. Only the files that are needed are
 * touched.
 */
record SorterFolder(Path folder, Reading reading) {
  private static final String TIMES = "spike_times.npy";
  private static final List<String> CLUSTERS = List.of("spike_clusters.npy", "spike_templates.npy");

  private static final String RECORDS = "spikes.npy";
  private static final String INFO = "numpysorting_info.json";

  /** A person's labels come before the sorter's. */
  private static final List<String> LABELS =
      List.of("cluster_group.tsv", "cluster_groups.csv", "cluster_info.tsv", "cluster_KSLabel.tsv");

  private static final Pattern SAMPLE_RATE =
      Pattern.compile(
          "(?m)^[^#\\w\\n"
              + "]{0,80}sample_rate\\h*=\\h*(\\d[\\d_]*\\.?\\d*(?:[eE][+-]?\\d+)?)\\h*;?\\h*(?:#.*)?$");
  private static final int MOST_PARAMS_BYTES = 1 << 20;

  /** What SpikeInterface says about its records, whose unit_index points into the ids. */
  private record Info(@Nullable Double samplingFrequency, @Nullable List<String> unitIds) {}

  /** The folder that a path stands for. Its list of times alone would pool all its clusters. */
  static Optional<Path> at(Path path) {
    if (Files.isDirectory(path)) {
      // SpikeInterface's analyzers keep their sorting in a folder of its own.
      return Stream.of(path, path.resolve("sorting"))
          .filter(folder -> Stream.of(TIMES, INFO).map(folder::resolve).anyMatch(Files::exists))
          .findFirst();
    }
    List<String> beside =
        switch (NumberedFiles.name(path)) {
          case TIMES, "params.py" -> CLUSTERS;
          case RECORDS, INFO -> List.of(INFO);
          default -> List.of();
        };
    return Optional.of(path.resolveSibling("."))
        .filter(folder -> beside.stream().map(folder::resolve).anyMatch(Files::exists));
  }

  static Stream<Path> files(Path folder) {
    return Stream.of(List.of(TIMES, "params.py", RECORDS, INFO), CLUSTERS, LABELS)
        .flatMap(List::stream)
        .map(folder::resolve)
        .filter(Files::exists);
  }

  static Optional<Layout> find(Reading reading) {
    return at(reading.source().file())
        .map(folder -> new SorterFolder(folder, reading))
        .map(
            sorter ->
                sorter.first(List.of(INFO)).map(sorter::spikeInterface).orElseGet(sorter::phy));
  }

  private Layout phy() {
    Path clusters = required(CLUSTERS);
    List<Variable> lists =
        Stream.of(required(List.of(TIMES)), clusters)
            .map(file -> ArrayFiles.find(Source.of(file)))
            .toList();
    int[] lengths = lists.stream().mapToInt(ArrayTable::length).toArray();
    if (lengths[0] != lengths[1] || lengths[0] < 0) {
      throw new InputException(
          clusters
              + " has "
              + lengths[1]
              + " spikes, but "
              + TIMES
              + " has "
              + lengths[0]
              + ". Copy both from one sorting.");
    }
    SpikeTimes times = table(lists, ColumnNames.parse("time:1,cell:2")).read();
    Map<String, String> labels = labels();
    return kept(
        times,
        times.cells().stream().map(id -> labels.getOrDefault(id, "")).toList(),
        first(List.of("params.py")).flatMap(SorterFolder::sampleRate));
  }

  private Layout spikeInterface(Path description) {
    Info info = Json.read(start(description), Info.class, 1, description);
    List<String> ids = Objects.requireNonNullElse(info.unitIds(), List.of());
    List<String> places = SpikeTimes.positions(ids.size());
    Path properties = folder.resolve("properties");
    List<Variable> columns =
        Quality.COLUMNS.stream()
            .map(name -> ArrayTable.inFile(properties.resolve(name + ".npy"), name, reading.log()))
            .toList();
    List<String> labels = Quality.labels(reading.source(), columns, ids.size());
    return table(ArrayFiles.variables(Source.of(required(List.of(RECORDS)))), reading.columns())
        .then(
            times -> {
              if (!places.containsAll(times.cells()) || Set.copyOf(ids).size() < ids.size()) {
                throw new InputException(
                    description
                        + " does not name each unit of "
                        + RECORDS
                        + " once. Save the sorting again.");
              }
              return kept(
                  times.renamed(places, ids),
                  labels,
                  Optional.ofNullable(info.samplingFrequency()));
            });
  }

  private SpikeTable table(List<Variable> lists, ColumnNames given) {
    return SpikeTable.of(reading, ArrayTable.ofLists(reading.source(), lists), given)
        .orElseThrow(() -> reading.refusal("has no times beside units. Save the sorting again."));
  }

  private SpikeTimes kept(SpikeTimes times, List<String> labels, Optional<Double> sampleRate) {
    List<String> ids =
        Arrays.stream(Quality.kept(labels, reading)).mapToObj(times.cells()::get).toList();
    return times.renamed(ids, ids).stating(Optional.of(Unit.SAMPLES), sampleRate, Gaps.NONE);
  }

  private Path required(List<String> names) {
    return first(names)
        .orElseThrow(
            () ->
                new InputException(
                    folder + " has no " + names.get(0) + ". Copy the sorter's whole output."));
  }

  private Optional<Path> first(List<String> names) {
    Optional<Path> file = names.stream().map(folder::resolve).filter(Files::exists).findFirst();
    file.ifPresent(reading.log()::checksum);
    return file;
  }

  private Map<String, String> labels() {
    Map<String, String> labels = new HashMap<>();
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
      String earlier = labels.put(SpikeTimes.plain(table.number(row, id.getAsInt())), label);
      if (earlier != null && !earlier.equals(label)) {
        throw new InputException(
            file.get() + ", " + table.place(row) + " gives a cluster a second label. Keep one.");
      }
    }
    return labels;
  }

  /** The file is Python, and is never run. Only ASCII matters in it, so any byte may stand. */
  private static Optional<Double> sampleRate(Path params) {
    return SAMPLE_RATE
        .matcher(new String(start(params), StandardCharsets.ISO_8859_1))
        .results()
        .map(match -> Double.parseDouble(match.group(1).replace("_", "")))
        .reduce((earlier, later) -> later)
        .filter(hertz -> hertz > 0 && Double.isFinite(hertz));
  }

  private static byte[] start(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(MOST_PARAMS_BYTES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
