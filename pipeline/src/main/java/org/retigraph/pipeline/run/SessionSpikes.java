package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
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

  private final Resources resources;
  private final Map<SpikeSource, Spikes> files = new HashMap<>();

  SessionSpikes(Resources resources) {
    this.resources = resources;
  }

  /** Opens the stimuli with their spikes. */
  OpenRecording open(Experiment experiment) {
    if (experiment.stimuli().isEmpty()) {
      Spikes recorded = file(experiment);
      return OpenRecording.of(
          OpenStimulus.of(experiment, recorded.frames(), resources)
              .withSpikes(recorded, resources.log()));
    }
    List<StimulusPart> parts = sharing(StimulusPart.of(experiment));
    OpenRecording opened = OpenRecording.ofSeveral(experiment, parts, this::spikes, resources);
    requireApart(parts, opened.stimuli());
    List<OpenStimulus> stimuli = new ArrayList<>();
    for (int k = 0; k < parts.size(); k++) {
      OpenStimulus own = opened.stimuli().get(k);
      Spikes recorded = spikes(parts.get(k));
      stimuli.add(
          parts.get(k).naming(resources.log(), () -> own.withSpikes(recorded, resources.log())));
    }
    return new OpenRecording(
        opened.experiment(),
        Arrays.stream(Rows.all(parts.size()))
            .mapToObj(k -> matched(parts.get(k), stimuli.get(k), stimuli))
            .toList());
  }

  /** Where stimuli share a session, most of its spikes rightly fall outside any one of them. */
  private static List<StimulusPart> sharing(List<StimulusPart> parts) {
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
    return part.naming(resources.log(), () -> source(part.experiment()));
  }

  private SpikeSource source(Experiment experiment) {
    Inputs inputs = experiment.inputs();
    return new SpikeSource(
        inputs.spikes(), inputs.spikeAxes(), experiment.spikeSettings(resources.log()));
  }

  private Spikes file(Experiment experiment) {
    return files.computeIfAbsent(
        source(experiment), unused -> experiment.openSpikes(resources.log()));
  }

  /** A table of several stimuli gives each the rows that bear its name. */
  private Spikes spikes(StimulusPart part) {
    return part.naming(
        resources.log(),
        () -> {
          Spikes all = file(part.experiment());
          return all.stimuli().size() > 1 ? all.ofStimulus(part.name()) : all;
        });
  }

  /** Stimuli that share a file of spikes must take different spikes from it. */
  private void requireApart(List<StimulusPart> parts, List<OpenStimulus> stimuli) {
    for (int k = 0; k < parts.size(); k++) {
      for (int j = 0; j < k; j++) {
        StimulusPart one = parts.get(j);
        StimulusPart other = parts.get(k);
        Optional<Source> file = one.experiment().inputs().spikes();
        if (!file.equals(other.experiment().inputs().spikes())
            || one.naming(resources.log(), () -> file(one.experiment())).stimuli().size() > 1) {
          continue;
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
        requireNoOverlap(showings(one, stimuli.get(j)), showings(other, stimuli.get(k)), both);
      }
    }
  }

  private List<Spikes.Showing> showings(StimulusPart part, OpenStimulus opened) {
    Spikes recorded = spikes(part);
    return part.naming(
        resources.log(),
        () -> recorded.showings(opened.asShown().frames(), opened.asShown().stated()));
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

  /**
   * Checks a stimulus's cells against the other training stimuli's, and drops those that only a
   * test has.
   */
  private OpenStimulus matched(StimulusPart part, OpenStimulus own, List<OpenStimulus> all) {
    List<Stimulus> others =
        all.stream()
            .map(OpenStimulus::stimulus)
            .filter(other -> other.use() != Use.TEST && !other.name().equals(own.stimulus().name()))
            .toList();
    if (others.isEmpty()) {
      return own;
    }
    List<String> trained =
        others.stream()
            .flatMap(other -> other.spikes().orElseThrow().cells().stream())
            .distinct()
            .toList();
    String title =
        others.stream().map(other -> "'" + other.name() + "'").collect(Collectors.joining(" and "));
    SpikeCounts counts = own.stimulus().spikes().orElseThrow();
    try {
      requireCommonCells(counts, trained, title, spikes(part).frames().isPresent());
    } catch (InputException e) {
      throw StimulusEntry.about(own.stimulus().name(), e);
    }
    return own.stimulus().use() == Use.TEST
        ? own.withSpikes(ofCells(counts, trained, resources.log()))
        : own;
  }

  /**
   * Refuses counts that cannot be matched to the cells of some training data.
   *
   * @param fromArray whether they come from an array, whose cells may have no ids but their
   *     positions
   */
  static void requireCommonCells(
      SpikeCounts counts, List<String> trained, String title, boolean fromArray) {
    if (Collections.disjoint(counts.cells(), trained)) {
      throw new InputException(
          "It has no cell in common with "
              + title
              + ": its cells are "
              + listed(counts.cells())
              + ", against "
              + listed(trained)
              + ". Give the same cell the same id in both.");
    }
    if (fromArray
        && byPosition(counts.cells())
        && byPosition(trained)
        && counts.cells().size() != trained.size()) {
      throw new InputException(
          "It has "
              + counts.cells().size()
              + " cells, against "
              + trained.size()
              + " in "
              + title
              + ", and an array does not say which is which. Check --spike-axes, or give every"
              + " array the same cells, with NaN where one was lost.");
    }
  }

  private static boolean byPosition(List<String> cells) {
    return IntStream.range(0, cells.size()).allMatch(k -> cells.get(k).equals(Integer.toString(k)));
  }

  /** The counts of those cells that a model knows. */
  static SpikeCounts ofCells(SpikeCounts counts, List<String> known, RunLog log) {
    List<String> unknown = counts.cells().stream().filter(cell -> !known.contains(cell)).toList();
    if (!unknown.isEmpty()) {
      log.note(
          "Cells that were never trained on cannot be scored, and were left out: "
              + listed(unknown)
              + ".");
    }
    return counts.only(repeat -> true, cell -> known.contains(counts.cells().get(cell)));
  }

  private static String listed(List<String> cells) {
    return String.join(", ", cells.subList(0, Math.min(MOST_LISTED, cells.size())))
        + (cells.size() > MOST_LISTED ? " and " + (cells.size() - MOST_LISTED) + " more" : "");
  }
}
