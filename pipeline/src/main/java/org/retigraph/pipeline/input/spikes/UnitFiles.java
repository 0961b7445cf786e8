package org.retigraph.pipeline.input.spikes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.input.text.TextFile;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.io.Source;

/** A folder with a file of times for each train. */
final class UnitFiles {
  private static final Pattern KNOWN =
      Pattern.compile("(?i).*\\.(txt|csv|tsv|dat|asc|npy|mat|xlsx|spk|spikes)");

  private UnitFiles() {}

  /** Without its extension, if it has one. The dots of a date begin none. */
  private static String name(Path file) {
    return NumberedFiles.name(file).replaceFirst("\\.\\p{Alpha}\\p{Alnum}*$", "");
  }

  private static boolean mayBeTrain(Path file) {
    String whole = NumberedFiles.name(file);
    return KNOWN.matcher(whole).matches()
        || (name(file).equals(whole)
            && Files.isRegularFile(file)
            && (TextFile.holdsNoNumber(file) || TextFile.isText(file)));
  }

  static Optional<SpikeTimes> find(Reading reading) {
    Map<Boolean, List<Path>> listed =
        NumberedFiles.list(reading.source().file(), Pattern.compile(".*")).stream()
            .collect(Collectors.partitioningBy(UnitFiles::mayBeTrain));
    List<Path> all = listed.getOrDefault(true, List.of());
    List<Path> rest = listed.getOrDefault(false, List.of());
    if (all.stream()
        .map(UnitFiles::name)
        .noneMatch(name -> reading.times() || TrainNames.isNumbered(name))) {
      throw reading.refusal(
          "has no spike_times.npy, and no numbered file of times for each unit. Name a file"
              + rest.stream()
                  .filter(file -> NumberedFiles.name(file).endsWith(".npz"))
                  .map(file -> ", such as " + Shell.quoted(file) + ",")
                  .findFirst()
                  .orElse("")
              + " or the folder that a sorter wrote"
              + (all.isEmpty() ? "." : "; if each file is a unit's, give spikes.unit."));
    }
    List<String> others = rest.stream().map(NumberedFiles::name).toList();
    reading.leftOut("files", others);
    if (!others.isEmpty()) {
      reading.note("has files of other kinds, which were not read: " + Listed.some(others) + ".");
    }
    List<Path> files = new TrainNames(reading).chosen(all, UnitFiles::name);
    List<SpikeTimes> units = files.stream().map(file -> read(file, reading)).toList();
    List<Optional<Unit>> stated =
        units.stream()
            .filter(unit -> unit.times()[0][0].length > 0)
            .map(unit -> unit.clock().unit())
            .distinct()
            .toList();
    if (stated.size() > 1) {
      throw reading.refusal("has files that state different units of time. Head them alike.");
    }
    return Optional.of(
        new TimeLists(reading)
            .ofTrains(
                files.stream().map(UnitFiles::name).toList(),
                units.stream().map(unit -> unit.times()[0][0]).toList(),
                stated.stream().flatMap(Optional::stream).findFirst()));
  }

  private static SpikeTimes read(Path file, Reading reading) {
    if (TextFile.holdsNoNumber(file)) {
      return SpikeTimes.numbered(new double[][][] {{{}}});
    }
    return Layouts.find(
            new Reading(Source.of(file), Optional.empty(), reading.settings(), true, reading.log()))
        .map(Layout::read)
        .filter(unit -> unit.cells().size() == 1 && unit.times().length == 1)
        .orElseThrow(
            () ->
                new InputException(
                    file
                        + " is not one cell's list of times, as each file of a folder must be. Name"
                        + " one file, or move this one away."));
  }
}
