package org.retigraph.pipeline.input.spikes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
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
    Spikes spikes =
        namedTimes(source, axes, settings, log)
            .<Spikes>map(times -> TimedSpikes.of(source, times, settings, log))
            .orElseGet(() -> array(source, axes, settings, log));
    log.checksum(source.file());
    return spikes;
  }

  /**
   * Says what a Phy folder, an NWB file or a table of spike times holds; empty for anything else.
   */
  public static Optional<String> describe(Source source, SpikeSettings settings, RunLog log) {
    return PhyFolder.at(source.file())
        .map(folder -> new PhyFolder(folder, log).read(settings.goodOnly()))
        .or(() -> NwbUnits.at(source).map(NwbUnits::read))
        .or(() -> table(source).flatMap(table -> new SpikeTable(source, table, settings).read(log)))
        .map(SpikeTimes::summary);
  }

  private static Optional<TextTable> table(Source source) {
    return Optional.of(source.file()).filter(TextTable::recognises).map(TextTable::read);
  }

  /** Times in a format that says by its own names that they are times. */
  private static Optional<SpikeTimes> namedTimes(
      Source source, Optional<Names> axes, SpikeSettings settings, RunLog log) {
    if (!TextTable.recognises(source.file())) {
      return NwbUnits.at(source).map(NwbUnits::read);
    }
    SpikeTable table = new SpikeTable(source, TextTable.read(source.file()), settings);
    Optional<SpikeTimes> times = table.read(log);
    if (times.isEmpty()
        && axes.isEmpty()
        && table.hasSeveralColumns()
        && source.variable().isEmpty()) {
      throw table.notSpikes();
    }
    return times;
  }

  private static Spikes array(
      Source source, Optional<Names> axes, SpikeSettings settings, RunLog log) {
    Variable variable = ArrayFiles.find(source);
    if (variable instanceof Variable.Cells cells) {
      return TimedSpikes.of(source, TimeLists.ofCells(source, cells, axes, log), settings, log);
    }
    NumericArray array = ArrayFiles.numbers(source, variable);
    if (settings.unit().isPresent()) {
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
    if (settings.rate().isPresent()) {
      Timing timing = Timing.read(settings, Optional.empty(), settings.sampleRate(), log);
      return RebinnedSpikes.of(source, counts, settings.rate().get(), timing, log);
    }
    if (settings.offset() != 0
        || settings.frameTimes().isPresent()
        || settings.triggers().isPresent()) {
      throw new InputException(
          source
              + " was read as counts, which have no times to align. Add --set spikes.rate=HZ for"
              + " its bins, or spikes.unit if it holds times, or leave out spikes.offset,"
              + " spikes.frame-times and spikes.triggers.");
    }
    // What we wrote has no padding, and is read back as it is.
    return new BinnedSpikes(
        source, description.isPresent() ? counts : Silences.review(source, counts, log));
  }

  /**
   * Counts the spikes in each frame, and writes the counts with their description.
   *
   * @param frames may be empty if frame times or the spikes' own bins settle it
   */
  public static SpikeCounts bin(
      Spikes spikes,
      OptionalInt frames,
      Optional<FrameRate> rate,
      Path file,
      Overwrite overwrite,
      RunLog log) {
    OutputFile output =
        OutputFile.ofArray(file, "spike counts", log.checksums().keySet(), overwrite);
    SpikeCounts counts = count(spikes, frames, rate);
    output.write(() -> CountsFile.write(counts, file));
    return counts;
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
