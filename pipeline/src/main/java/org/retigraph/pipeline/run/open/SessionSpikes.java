package org.retigraph.pipeline.run.open;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.Recounting;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Reads the spikes of an experiment's stimuli, each file once, and checks that they fit together.
 */
final class SessionSpikes {
  /** In seconds: showings that follow each other at once may overlap by a rounding error. */
  private static final double SLACK = 0.05;

  private record SpikeSource(Optional<Source> file, Optional<Names> axes, SpikeSettings settings) {}

  private final RunLog log;
  private final Map<SpikeSource, Spikes> files = new HashMap<>();

  SessionSpikes(RunLog log) {
    this.log = log;
  }

  /** Where stimuli share a session, most of its spikes rightly fall outside any one of them. */
  static List<StimulusPart> sharing(List<StimulusPart> parts) {
    Map<Optional<Source>, Long> users =
        parts.stream()
            .collect(
                Collectors.groupingBy(
                    part -> part.experiment().inputs().spikes(), Collectors.counting()));
    return parts.stream()
        .map(
            part ->
                users.getOrDefault(part.experiment().inputs().spikes(), 0L) > 1
                    ? part.with(part.experiment().with("spikes.check-range", "false"))
                    : part)
        .map(SessionSpikes::withOwnTimes)
        .toList();
  }

  /** In a session, a table of triggers or frame times gives each stimulus the rows of its name. */
  private static StimulusPart withOwnTimes(StimulusPart part) {
    SpikeSettings settings = settings(part);
    return !part.alone()
            && settings.stimulus().isEmpty()
            && part.naming(new RunLog(), () -> SpikeFiles.stimuliTimed(settings)).stream()
                .anyMatch(part.name()::equalsIgnoreCase)
        ? part.with(part.experiment().with("spikes.stimulus", part.name()))
        : part;
  }

  private static SpikeSettings settings(StimulusPart part) {
    return part.experiment().settings().get(SpikeSettings.class);
  }

  private SpikeSource source(StimulusPart part) {
    Inputs inputs = part.experiment().inputs();
    return new SpikeSource(
        inputs.spikes(),
        inputs.spikeAxes(),
        part.naming(log, () -> part.experiment().spikeSettings(OptionalInt.empty(), log)));
  }

  private Spikes file(StimulusPart part) {
    return files.computeIfAbsent(
        source(part), unused -> part.naming(log, () -> part.experiment().openSpikes(log)));
  }

  /**
   * A stimulus's spikes. In a session, a table of several gives each the rows that bear its name.
   */
  Spikes of(StimulusPart part) {
    Spikes all = file(part);
    return part.alone() || all.stimuli().size() < 2
        ? all
        : part.naming(log, () -> all.ofStimulus(part.name()));
  }

  Optional<Spikes> ifGiven(StimulusPart part) {
    return part.experiment().inputs().spikes().map(unused -> of(part));
  }

  /** The rate that a stimulus's frame times show, if it has spikes and such times. */
  Optional<FrameRate> recordedRate(StimulusPart part) {
    return part.experiment()
        .inputs()
        .spikes()
        .flatMap(unused -> source(part).settings.frameTimes())
        .map(unused -> of(part))
        .flatMap(recorded -> part.naming(log, recorded::recordedRate));
  }

  /** The stimuli with their spikes, each checked against the others that are trained on. */
  List<OpenStimulus> addTo(List<OpenStimulus> stimuli) {
    for (int k = 0; k < stimuli.size(); k++) {
      for (OpenStimulus earlier : stimuli.subList(0, k)) {
        requireApart(earlier, stimuli.get(k));
      }
    }
    List<OpenStimulus> recorded = stimuli.stream().map(this::counted).toList();
    return recorded.stream().map(own -> matched(own, recorded)).toList();
  }

  private OpenStimulus counted(OpenStimulus own) {
    Spikes recorded = of(own.part());
    return own.withSpikes(
        own.part()
            .naming(
                log,
                () -> TrainedCells.named(inFrames(recorded, own), settings(own.part()).cells())));
  }

  private SpikeCounts inFrames(Spikes recorded, OpenStimulus own) {
    OpenStimulus.AsShown asShown = own.asShown();
    Stimulus stimulus = own.stimulus();
    SpikeCounts counts = recorded.perFrame(asShown.frames(), asShown.stated());
    if (stimulus.rate().equals(asShown.rate())) {
      return counts;
    }
    // Times are counted anew. Spikes that are tied to the movie's own frames are shared out.
    Source file = own.experiment().inputs().spikes().orElseThrow();
    Spikes timed =
        recorded.frames().isEmpty()
            ? recorded
            : Recounting.of(file, counts, asShown.rate().orElseThrow(), log);
    return timed.perFrame(stimulus.frames(), stimulus.rate());
  }

  /** Stimuli that share a file of spikes must take different spikes from it. */
  private void requireApart(OpenStimulus first, OpenStimulus second) {
    StimulusPart one = first.part();
    StimulusPart other = second.part();
    Optional<Source> file = source(one).file;
    if (!file.equals(source(other).file) || file(one).stimuli().size() > 1) {
      return;
    }
    String both = "The stimuli '" + one.name() + "' and '" + other.name() + "'";
    if (source(one).settings.equals(source(other).settings)) {
      throw new InputException(
          both
              + " would take the same spikes from "
              + file.orElseThrow()
              + ". "
              + (other.name().equals(StimulusEntry.TEST)
                  ? "Give --test-spikes, or the test's times in that session as"
                      + " test-spikes.triggers."
                  : "Give each its own spikes, triggers, frame-times or offset."));
    }

    requireNoOverlap(showings(first), showings(second), both);
  }

  private List<Spikes.Showing> showings(OpenStimulus own) {
    Spikes recorded = of(own.part());
    return own.part()
        .naming(log, () -> recorded.showings(own.asShown().frames(), own.asShown().stated()));
  }

  private static void requireNoOverlap(
      List<Spikes.Showing> first, List<Spikes.Showing> second, String both) {
    for (Spikes.Showing one : first) {
      for (Spikes.Showing other : second) {
        if (Math.min(one.end(), other.end()) - Math.max(one.start(), other.start()) > SLACK) {
          throw new InputException(
              String.format(
                  Locale.ROOT,
                  "%s overlap: the first is shown from %.3f to %.3f s, and the second from %.3f to"
                      + " %.3f s. Check their triggers, offsets and frame rates.",
                  both,
                  one.start(),
                  one.end(),
                  other.start(),
                  other.end()));
        }
      }
    }
  }

  private OpenStimulus matched(OpenStimulus own, List<OpenStimulus> all) {
    List<Stimulus> others =
        all.stream()
            .map(OpenStimulus::stimulus)
            .filter(other -> other.use() != Use.TEST && !other.name().equals(own.stimulus().name()))
            .toList();
    SpikeCounts counts = own.stimulus().spikes().orElseThrow();
    List<String> trained = new ArrayList<>();
    for (Stimulus other : others) {
      trained.addAll(other.spikes().orElseThrow().cells());
    }
    for (Stimulus other : others) {
      SpikeCounts theirs = other.spikes().orElseThrow();
      // Stimuli whose cells have ids need share some only with all the others together.
      boolean ids = !counts.listed().isEmpty() && !theirs.listed().isEmpty();
      TrainedCells cells =
          new TrainedCells(
              "'" + other.name() + "'",
              ids ? trained.stream().distinct().toList() : theirs.cells(),
              Optional.of(theirs.listed()));
      own.part().naming(log, () -> cells.matched(counts, Optional.empty()));
    }
    return others.isEmpty() ? own : withoutUnknown(own, counts, trained);
  }

  /** A saved model's test, with its cells called as the model calls them. */
  OpenStimulus matched(OpenStimulus own, TrainedCells trained) {
    SpikeCounts counts = own.stimulus().spikes().orElseThrow();
    return withoutUnknown(
        own, trained.matched(counts, settings(own.part()).cells()), trained.ids());
  }

  /** Drops the cells that only a test has. */
  private OpenStimulus withoutUnknown(OpenStimulus own, SpikeCounts counts, List<String> trained) {
    List<String> unknown = counts.cells().stream().filter(cell -> !trained.contains(cell)).toList();
    if (unknown.isEmpty() || own.stimulus().use() != Use.TEST) {
      return own.withSpikes(counts);
    }
    log.leftOut(
        unknown.size() + " of " + counts.cells().size() + " tested cells, never trained on");
    log.note(
        "Cells that were never trained on cannot be scored, and were left out: "
            + Listed.ids("cell", unknown)
            + ".");
    return own.withSpikes(
        counts.only(repeat -> true, cell -> trained.contains(counts.cells().get(cell))));
  }
}
