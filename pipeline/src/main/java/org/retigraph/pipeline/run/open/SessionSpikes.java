package org.retigraph.pipeline.run.open;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.Recounting;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Reads the spikes of an experiment's stimuli, each file once, and checks that they fit together.
 */
final class SessionSpikes {
  private static final int MOST_LISTED = 5;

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
        .toList();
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
    return own.withSpikes(own.part().naming(log, () -> inFrames(recorded, own)));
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
    if (others.isEmpty()) {
      return own;
    }
    return matched(
        own,
        new Recording(others)
            .spikes().stream().flatMap(counts -> counts.cells().stream()).distinct().toList(),
        others.stream()
            .map(other -> "'" + other.name() + "'")
            .collect(Collectors.joining(" and ")));
  }

  /**
   * Checks a stimulus's cells against those that are trained on, and drops any that only a test
   * has.
   *
   * @param title names the training data, in a sentence
   */
  OpenStimulus matched(OpenStimulus own, List<String> trained, String title) {
    SpikeCounts counts = own.stimulus().spikes().orElseThrow();
    boolean fromArray = of(own.part()).frames().isPresent();
    List<String> unknown =
        own.part().naming(log, () -> unknownCells(counts.cells(), trained, title, fromArray));
    if (unknown.isEmpty() || own.stimulus().use() != Use.TEST) {
      return own;
    }
    log.note(
        "Cells that were never trained on cannot be scored, and were left out: "
            + listed(unknown)
            + ".");
    return own.withSpikes(
        counts.only(repeat -> true, cell -> trained.contains(counts.cells().get(cell))));
  }

  /**
   * The cells that some training data lack. It refuses those that cannot be matched at all.
   *
   * @param fromArray whether they come from an array, whose cells may have no ids but their
   *     positions
   */
  private static List<String> unknownCells(
      List<String> cells, List<String> trained, String title, boolean fromArray) {
    if (Collections.disjoint(cells, trained)) {
      throw new InputException(
          "It has no cell in common with "
              + title
              + ": its cells are "
              + listed(cells)
              + ", against "
              + listed(trained)
              + ". Give the same cell the same id in both.");
    }
    if (fromArray && byPosition(cells) && byPosition(trained) && cells.size() != trained.size()) {
      throw new InputException(
          "It has "
              + cells.size()
              + " cells, against "
              + trained.size()
              + " in "
              + title
              + ", and an array does not say which is which. Check --spike-axes, or give every"
              + " array the same cells, with NaN where one was lost.");
    }
    return cells.stream().filter(cell -> !trained.contains(cell)).toList();
  }

  private static boolean byPosition(List<String> cells) {
    return IntStream.range(0, cells.size()).allMatch(k -> cells.get(k).equals(Integer.toString(k)));
  }

  private static String listed(List<String> cells) {
    return String.join(", ", cells.subList(0, Math.min(MOST_LISTED, cells.size())))
        + (cells.size() > MOST_LISTED ? " and " + (cells.size() - MOST_LISTED) + " more" : "");
  }
}
