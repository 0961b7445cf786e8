package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.util.io.Source;

/** An NWB {@code units} table: all spike times in seconds, and where each unit's end. */
final class NwbUnits {
  private NwbUnits() {}

  /** The table that a source stands for. Its list of times alone would pool all its units. */
  static Optional<Source> at(Source source) {
    if (!Format.of(source.file()).equals(Optional.of(Format.HDF5))) {
      return Optional.empty();
    }
    String name = source.variable().orElse("units").replaceFirst("/(spike_times)?$", "");
    return Optional.of(new Source(source.file(), Optional.of(name)))
        .filter(table -> !ArrayFiles.variables(column(table, "spike_times_index")).isEmpty());
  }

  static Source column(Source table, String name) {
    return new Source(table.file(), table.variable().map(group -> group + "/" + name));
  }

  static SpikeTimes read(Source table) {
    double[] times = SpikeTimes.list(column(table, "spike_times"));
    double[] ends = SpikeTimes.list(column(table, "spike_times_index"));
    List<String> ids =
        Arrays.stream(SpikeTimes.list(column(table, "id"))).mapToObj(SpikeTimes::plain).toList();
    double[][] trains =
        SpikeTimes.cut(times, ends)
            .filter(cut -> cut.length == ids.size())
            .orElseThrow(
                () ->
                    new InputException(
                        table
                            + " is damaged: its ids, spike times and index do not fit together."
                            + " Write it again."));
    if (Set.copyOf(ids).size() < ids.size()) {
      throw new InputException(table + " gives two units the same id. Give each its own.");
    }

    Optional<SpikeSettings.Unit> seconds = Optional.of(SpikeSettings.Unit.S);
    return new SpikeTimes(
        ids,
        new double[][][] {trains},
        new SpikeTimes.Clock(seconds, Optional.empty(), seconds, true),
        NwbGaps.of(table, trains, 1));
  }
}
