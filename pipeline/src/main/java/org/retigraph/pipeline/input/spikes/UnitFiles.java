package org.retigraph.pipeline.input.spikes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.text.TextFile;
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

  static Optional<SpikeTimes> find(Reading reading) {
    Source source = reading.source();
    List<Path> all =
        NumberedFiles.list(source.file(), Pattern.compile(".*")).stream()
            .filter(
                file ->
                    KNOWN.matcher(NumberedFiles.name(file)).matches()
                        || (name(file).equals(NumberedFiles.name(file))
                            && Files.isRegularFile(file)
                            && (TextFile.holdsNoNumber(file) || TextFile.isText(file))))
            .toList();
    List<String> stems = all.stream().map(UnitFiles::name).toList();
    if (all.isEmpty() || (stems.stream().noneMatch(TrainNames::isNumbered) && !reading.times())) {
      throw new InputException(
          source.file()
              + " has no spike_times.npy, and no numbered file of times for each unit. Name a file"
              + " or the folder that a sorter wrote"
              + (all.isEmpty() ? "." : "; if each file is a unit's, give spikes.unit."));
    }
    List<Path> files =
        Arrays.stream(new TrainNames(reading).chosen(stems)).mapToObj(all::get).toList();
    List<SpikeTimes> units = files.stream().map(file -> read(file, reading)).toList();
    List<Optional<SpikeSettings.Unit>> stated =
        units.stream()
            .filter(unit -> unit.times()[0][0].length > 0)
            .map(unit -> unit.clock().unit())
            .distinct()
            .toList();
    if (stated.size() > 1) {
      throw new InputException(
          "The files in " + source + " do not all state the same unit of time. Head them alike.");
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
