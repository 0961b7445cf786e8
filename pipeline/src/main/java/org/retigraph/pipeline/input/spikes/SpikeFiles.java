package org.retigraph.pipeline.input.spikes;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.StackArray;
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
    boolean times = settings.unit().isPresent() && !BinnedSpikes.namesImages(axes);
    Reading reading = new Reading(source, axes, settings, times, log);
    try {
      return open(reading);
    } catch (InputException refusal) {
      throw Layouts.advised(reading, refusal);
    }
  }

  private static Spikes open(Reading reading) {
    Source source = reading.source();
    SpikeSettings settings = reading.settings();
    Optional<Layout> layout = Layouts.find(reading);
    TrainNames.requireUsed(reading, layout);
    if (SorterFolder.at(source.file()).isEmpty()) {
      reading.log().checksum(source.file());
    }
    if (layout.orElse(null) instanceof SpikeTable table) {
      Optional<Spikes> split = table.stimuli().map(shown -> new SpikesByStimulus(table, shown));
      if (split.isPresent()) {
        return settings.stimulus().map(split.get()::ofStimulus).orElse(split.get());
      }
    }
    if (settings.stimulus().isPresent() && stimuliTimed(settings).isEmpty()) {
      throw new InputException(
          source
              + " has no column of stimuli. Leave out spikes.stimulus, or name the column with"
              + " spikes.columns.");
    }
    return layout
        .<Spikes>map(found -> TimedSpikes.of(reading, found.read()))
        .orElseGet(() -> counts(source, reading.axes(), settings, reading.log()));
  }

  /** The stimuli that the table of triggers, or else that of frame times, tells apart. */
  public static List<String> stimuliTimed(SpikeSettings settings) {
    return settings
        .triggers()
        .or(settings::frameTimes)
        .map(table -> EventTable.read(table, settings).stimuli(settings))
        .orElse(List.of());
  }

  private static Spikes counts(
      Source source, Optional<Names> axes, SpikeSettings settings, RunLog log) {
    NumericArray array = ArrayFiles.open(source);
    if (StackArray.holds(array, StackArray.Page.SERIES) && source.variable().isEmpty()) {
      throw new InputException(
          source
              + " has a stimulus, but no table of units. Name the file that holds the sorted"
              + " spikes.");
    }
    boolean images = BinnedSpikes.namesImages(axes);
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
        settings.offset().orElse(0.0) != 0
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
    if (settings.frameTimes().or(settings::triggers).isPresent()) {
      throw BinnedSpikes.untimed(source);
    }
    if (description.isEmpty()) {
      return new BinnedSpikes(
          source,
          PaddingCheck.review(source, counts, repeat -> true, log),
          images,
          Timing.of(settings),
          log);
    }
    // What we wrote has no padding, and is read back as it is.
    PaddingCheck.noteMissing(source, counts, log);
    return new BinnedSpikes(source, counts, images, Timing.of(settings), log);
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
    return SorterFolder.at(named).map(SorterFolder::files).orElseGet(() -> Stream.of(named));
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
