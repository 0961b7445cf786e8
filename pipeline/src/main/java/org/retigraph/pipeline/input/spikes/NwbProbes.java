package org.retigraph.pipeline.input.spikes;

import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.exceptions.HdfException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * Which units an NWB file's {@code invalid_times} hold for. The Allen Institute tags some with the
 * probe that failed.
 *
 * @param tags of each interval
 * @param probes the names of the file's electrode groups
 * @param ofUnit each unit's probe; empty if the file does not say
 */
record NwbProbes(List<List<String>> tags, Collection<String> probes, List<String> ofUnit) {
  private static final String GROUPS = "general/extracellular_ephys";

  static NwbProbes of(Source units, Source invalid) {
    List<String> all = texts(invalid, "tags");
    double[] places = IntStream.range(0, all.size()).asDoubleStream().toArray();
    List<List<String>> tags =
        SpikeTimes.cut(places, numbers(invalid, "tags_index")).stream()
            .flatMap(Arrays::stream)
            .map(own -> Arrays.stream(own).mapToObj(at -> all.get((int) at)).toList())
            .toList();
    if (all.isEmpty()) {
      return new NwbProbes(List.of(), List.of(), List.of());
    }
    try (HdfFile file = new HdfFile(units.file())) {
      Map<Long, String> groups = new HashMap<>();
      if (file.getChild("general") instanceof Group general
          && general.getChild("extracellular_ephys") instanceof Group ephys) {
        ephys.forEach(group -> groups.put(group.getAddress(), group.getName()));
      }
      // The groups of units are references, which only the library follows.
      List<String> ofUnit =
          file.getByPath(units.variable().orElseThrow()) instanceof Group table
                  && table.getChild("electrode_group") instanceof Dataset column
                  && column.getData() instanceof long[] addresses
              ? Arrays.stream(addresses).mapToObj(at -> groups.getOrDefault(at, "")).toList()
              : byElectrode(units);
      return new NwbProbes(tags, groups.values(), ofUnit);
    } catch (HdfException e) {
      throw new InputException(units + " is damaged (" + e.getMessage() + "). Write it again.", e);
    }
  }

  /** A unit names its electrode by id, or lists the rows of several. */
  private static List<String> byElectrode(Source units) {
    Source electrodes = new Source(units.file(), Optional.of(GROUPS + "/electrodes"));
    List<String> groups = texts(electrodes, "group_name");
    List<String> ids = texts(electrodes, "id");
    IntStream rows =
        IntStream.concat(
            texts(units, "peak_channel_id").stream().mapToInt(ids::indexOf),
            SpikeTimes.cut(numbers(units, "electrodes"), numbers(units, "electrodes_index"))
                .stream()
                .flatMap(Arrays::stream)
                .mapToInt(own -> own.length == 0 ? -1 : (int) own[0]));
    return rows.mapToObj(row -> row >= 0 && row < groups.size() ? groups.get(row) : "").toList();
  }

  private static List<String> texts(Source table, String name) {
    return ArrayFiles.variables(NwbUnits.column(table, name)).stream()
        .filter(list -> ArrayTable.length(list) > 0)
        .flatMap(list -> ArrayTable.texts(table, list).stream())
        .toList();
  }

  private static double[] numbers(Source table, String name) {
    return texts(table, name).isEmpty()
        ? new double[0]
        : SpikeTimes.list(NwbUnits.column(table, name));
  }

  /**
   * The units that an interval holds for. Where a unit's probe is not known, it may be that one.
   */
  IntPredicate unitsOf(int interval, RunLog log) {
    List<String> own = interval < tags.size() ? tags.get(interval) : List.of();
    boolean known = own.stream().anyMatch(probes::contains);
    if (own.contains("all_probes") || !(known || own.contains("EcephysProbe"))) {
      return unit -> true;
    }
    log.note(
        "The invalid_times tagged "
            + String.join(", ", own)
            + (known
                ? " hold only for the units that may be on that probe."
                : " were not used: the file has no such probe."));
    return unit ->
        known
            && (unit >= ofUnit.size()
                || ofUnit.get(unit).isEmpty()
                || own.contains(ofUnit.get(unit)));
  }
}
