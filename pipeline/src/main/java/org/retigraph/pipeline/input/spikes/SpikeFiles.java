package org.retigraph.pipeline.input.spikes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.OutputFile;
import org.retigraph.pipeline.util.io.Overwrite;
import org.retigraph.pipeline.util.io.Sidecar;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/** Opens spikes in any format that we read. */
public final class SpikeFiles {
  private SpikeFiles() {}

  public static Spikes open(
      Source source, Optional<Names> axes, SpikeSettings settings, RunLog log) {
    Optional<Path> phy = PhyFolder.at(source.file());
    if (phy.isPresent()) {
      return TimedSpikes.of(
          source, new PhyFolder(phy.get(), log).read(settings.goodOnly()), settings, log);
    }
    if (Files.isDirectory(source.file())) {
      throw new InputException(
          source.file()
              + " has no spike_times.npy. Name the folder that Kilosort or Phy wrote, or a file.");
    }
    if (settings.goodOnly()) {
      throw new InputException(
          source + " is not a Phy folder, so it has no labels. Leave out spikes.good-only.");
    }
    Optional<SpikeTable> table = spikeTable(source, axes, settings, log);
    Optional<IdColumn> stimuli = table.flatMap(SpikeTable::stimuli);
    log.checksum(source.file());
    if (stimuli.isPresent()) {
      Spikes all = new SpikesByStimulus(table.orElseThrow(), stimuli.get(), settings, log);
      return settings.stimulus().map(all::ofStimulus).orElse(all);
    }
    if (settings.stimulus().isPresent()) {
      throw new InputException(
          source
              + " has no column of stimuli. Leave out spikes.stimulus, or name the column with"
              + " spikes.columns.");
    }
    Spikes spikes =
        table
            .map(SpikeTable::read)
            .or(() -> NwbUnits.at(source).map(NwbUnits::read))
            .<Spikes>map(times -> TimedSpikes.of(source, times, settings, log))
            .orElseGet(() -> array(source, axes, settings, log));
    return spikes;
  }

  /**
   * Says what a Phy folder, an NWB file or a table of spike times holds; empty for anything else.
   */
  public static Optional<String> describe(Source source, SpikeSettings settings, RunLog log) {
    return PhyFolder.at(source.file())
        .map(folder -> new PhyFolder(folder, log).read(settings.goodOnly()))
        .or(() -> NwbUnits.at(source).map(NwbUnits::read))
        .or(
            () ->
                spikeTable(source, Optional.of(Names.parse("time")), settings, log)
                    .map(SpikeTable::read))
        .map(SpikeTimes::summary);
  }

  private static Optional<SpikeTable> spikeTable(
      Source source, Optional<Names> axes, SpikeSettings settings, RunLog log) {
    if (!TextTable.recognises(source.file())) {
      return Optional.empty();
    }
    TextTable text = TextTable.read(source.file());
    ColumnNames given = settings.columns().orElse(ColumnNames.UNSAID);
    Optional<SpikeTable> table =
        SpikeTable.of(
            source,
            text,
            source.variable().map(name -> given.or(ColumnNames.Role.TIME, name)).orElse(given),
            settings,
            log);
    if (table.isEmpty()
        && axes.isEmpty()
        && text.header().size() > 1
        && source.variable().isEmpty()) {
      throw new InputException(
          source
              + " has the columns "
              + text.header().stream().limit(12).toList()
              + ". Give one row for each spike, with the columns cell, time and perhaps repeat; for"
              + " counts, give only counts, and --spike-axes.");
    }
    return table;
  }

  private static Spikes array(
      Source source, Optional<Names> axes, SpikeSettings settings, RunLog log) {
    Variable variable = ArrayFiles.find(source);
    if (variable instanceof Variable.Cells cells) {
      return TimedSpikes.of(source, TimeLists.ofCells(source, cells, axes, log), settings, log);
    }
    NumericArray array = ArrayFiles.numbers(source, variable);
    boolean images = BinnedSpikes.namesImages(axes);
    if (settings.unit().isPresent() && !images) {
      return TimedSpikes.of(source, TimeLists.ofOneCell(source, array, log), settings, log);
    }
    Optional<CountsFile> description =
        Format.of(source.file())
            .filter(Format.NPY::equals)
            .flatMap(npy -> CountsFile.beside(source.file()));
    description.ifPresent(ours -> log.checksum(Sidecar.of(source.file())));
    SpikeCounts counts =
        BinnedSpikes.read(
            source,
            array,
            axes.or(() -> description.map(CountsFile::axes).map(Names::new)),
            description.map(CountsFile::cells));
    boolean aligned =
        settings.offset() != 0
            || settings.frameTimes().isPresent()
            || settings.triggers().isPresent();
    if (images && (aligned || settings.rate().isPresent() || settings.unit().isPresent())) {
      throw new InputException(
          source
              + " has a count for each image, and so no times. Leave out spikes.unit, spikes.rate,"
              + " spikes.offset, spikes.frame-times and spikes.triggers.");
    }
    if (settings.rate().isPresent()) {
      Timing timing = Timing.read(settings, Optional.empty(), settings.sampleRate(), log);
      return RebinnedSpikes.of(source, counts, settings.rate().get(), timing, log);
    }
    if (aligned) {
      throw new InputException(
          source
              + " was read as counts, which have no times to align. Add --set spikes.rate=HZ for"
              + " its bins, or spikes.unit if it holds times, or leave out spikes.offset,"
              + " spikes.frame-times and spikes.triggers.");
    }
    if (description.isEmpty()) {
      return new BinnedSpikes(source, Silences.review(source, counts, log), images);
    }
    // What we wrote has no padding, and is read back as it is.
    Silences.noteMissing(source, counts, log);
    return new BinnedSpikes(source, counts, images);
  }

  /**
   * Counts the spikes in each frame, and writes the counts with their description.
   *
   * @param spikes opened only once the file is known to be free
   * @param frames may be empty if frame times or the spikes' own bins settle it
   * @param inputs what the result must not replace
   */
  public static SpikeCounts bin(
      Supplier<Spikes> spikes,
      OptionalInt frames,
      Optional<FrameRate> rate,
      Path file,
      Collection<Path> inputs,
      Overwrite overwrite) {
    OutputFile output = OutputFile.ofArray(file, "spike counts", inputs, overwrite);
    SpikeCounts counts = count(spikes.get(), frames, rate);
    output.write(() -> CountsFile.write(counts, file));
    return counts;
  }

  /** The files that are read when a path is named. A result may lie beside them in a Phy folder. */
  public static Stream<Path> filesRead(Path named) {
    return PhyFolder.at(named).map(PhyFolder::files).orElseGet(() -> Stream.of(named));
  }

  /** The counts in each frame, where there is no stimulus to give their number. */
  public static SpikeCounts count(Spikes spikes, OptionalInt frames, Optional<FrameRate> rate) {
    int count =
        (frames.isPresent() ? frames : spikes.framesAt(rate))
            .orElseThrow(
                () ->
                    new InputException(
                        "Nothing says how long the stimulus is. Give --frames N, or --set"
                            + " spikes.frame-times=FILE."));
    if (count < 1) {
      throw new InputException(
          "A stimulus cannot have " + count + " frames. Give --frames 1 or more.");
    }
    return spikes.perFrame(count, rate);
  }
}
