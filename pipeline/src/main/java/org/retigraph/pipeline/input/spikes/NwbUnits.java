package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Repeats;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.io.Source;

/** An NWB {@code units} table: all spike times in seconds, and where each unit's end. */
final class NwbUnits {
  private static final String INDEX = "spike_times_index";

  private NwbUnits() {}

  static Optional<SpikeTimes> find(Reading reading) {
    return at(reading.source()).map(table -> read(table, reading));
  }

  /** The table that a source stands for. Its list of times alone would pool all its units. */
  static Optional<Source> at(Source source) {
    if (!Format.of(source.file()).equals(Optional.of(Format.HDF5))) {
      return Optional.empty();
    }
    String name = source.variable().orElse("units").replaceFirst("/(spike_times)?$", "");
    Source named = new Source(source.file(), Optional.of(name));
    if (!ArrayFiles.variables(column(named, INDEX)).isEmpty()) {
      return Optional.of(named);
    }
    List<Source> tables =
        ArrayFiles.variables(source).stream()
            .filter(variable -> variable.name().endsWith("/" + INDEX))
            .map(index -> new Source(source.file(), Optional.of(index.group())))
            .toList();
    if (tables.size() > 1) {
      throw new InputException(
          source
              + " has several tables of units. Name one of "
              + Listed.some(tables.stream().map(Shell::quoted).toList())
              + ".");
    }
    return tables.stream().findFirst();
  }

  static Source column(Source table, String name) {
    return new Source(table.file(), table.variable().map(group -> group + "/" + name));
  }

  private static SpikeTimes read(Source table, Reading reading) {
    SpikeSettings settings = reading.settings();
    List<String> ids =
        Arrays.stream(SpikeTimes.list(column(table, "id"))).mapToObj(SpikeTimes::plain).toList();
    double[][] trains =
        SpikeTimes.cut(
                SpikeTimes.list(column(table, "spike_times")),
                SpikeTimes.list(column(table, INDEX)))
            .filter(cut -> cut.length == ids.size())
            .orElseThrow(
                () ->
                    new InputException(
                        table
                            + " is damaged: its ids, spike times and index do not fit together."
                            + " Write it again."));
    List<Variable> columns = ArrayFiles.variables(table);
    List<String> names =
        ArrayTable.named(table, columns, List.of("unit_name"), ids.size())
            .findFirst()
            .map(texts -> texts.stream().map(Ids::written).toList())
            .filter(
                texts ->
                    !texts.contains("")
                        && texts.stream().map(Ids::key).distinct().count() == ids.size())
            .orElse(ids);
    if (Set.copyOf(names).size() < names.size()) {
      throw new InputException(table + " gives two units the same id. Give each its own.");
    }
    if (!names.equals(ids)) {
      reading.note("has its cells called by their unit_name, and not by their id.");
    }
    int[] kept = Quality.kept(Quality.labels(table, columns, ids.size()), reading);
    double perSecond =
        Timing.perSecond(settings.unit().orElse(Unit.S), settings.sampleRate(), table);
    List<String> cells = Arrays.stream(kept).mapToObj(names::get).toList();
    return new SpikeTimes(
        cells,
        new double[][][] {
          Arrays.stream(kept).mapToObj(unit -> trains[unit]).toArray(double[][]::new)
        },
        new SpikeTimes.Clock(
            Optional.of(Unit.S), Optional.empty(), Optional.of(Unit.S), Repeats.ON_ONE_CLOCK),
        NwbGaps.of(table, trains, kept, perSecond, reading.log()),
        cells);
  }
}
