package org.retigraph.pipeline.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.settings.Values;

/**
 * One stimulus of an experiment, as an experiment of its own.
 *
 * @param sharedRate the experiment's frame rate, for a stimulus that states none itself
 * @param alone whether the user gave just this one, and so knows it by no name
 */
public record StimulusPart(
    String name, Use use, Experiment experiment, Optional<FrameRate> sharedRate, boolean alone) {
  /** Those at the top of an experiment that has a stimulus there describe that stimulus alone. */
  private static final List<String> OWN_KEYS =
      List.of(
          "movie",
          "features",
          "rate",
          "loop",
          "spikes.triggers",
          "spikes.frame-times",
          "spikes.stimulus");

  /** All of an experiment's stimuli, with those that are trained on first. */
  public static List<StimulusPart> of(Experiment whole) {
    Experiment top = new Experiment(whole.workspace(), whole.settings(), whole.chosen(), List.of());
    Inputs inputs = top.inputs();
    boolean hasMain =
        whole.stimuli().isEmpty()
            || Stream.of(inputs.movie(), inputs.features(), inputs.images())
                .anyMatch(Optional::isPresent);
    List<StimulusPart> parts = new ArrayList<>();
    if (hasMain) {
      parts.add(
          new StimulusPart(
              Stimulus.MAIN, Use.BOTH, top, Optional.empty(), whole.stimuli().isEmpty()));
    }
    for (StimulusEntry entry : whole.stimuli()) {
      if (hasMain && entry.name().equals(Stimulus.MAIN)) {
        throw new InputException(
            "The stimulus at the top of the experiment is called 'main' already. Rename the"
                + " other.");
      }
      Map<String, String> keys = hasMain ? withoutMain(top) : new HashMap<>();
      // A rate that is meant for arrays must not override that of a video among them.
      keys.put("rate", Values.AUTO);
      if (entry.use() == Use.TEST) {
        keys.put("protocol.frames", Values.AUTO);
      }
      keys.putAll(entry.texts(Path::toString));
      parts.add(
          new StimulusPart(
              entry.name(), entry.use(), top.with(keys, Path.of("")), inputs.rate(), false));
    }
    parts.sort(Comparator.comparing(part -> part.use == Use.TEST));
    return parts;
  }

  /** An experiment's only stimulus, as the test of a model that was trained elsewhere. */
  public static StimulusPart test(Experiment only) {
    return new StimulusPart(StimulusEntry.TEST, Use.TEST, only, Optional.empty(), true);
  }

  private static Map<String, String> withoutMain(Experiment top) {
    Map<String, String> keys = new HashMap<>();
    OWN_KEYS.forEach(key -> keys.put(key, key.equals("loop") ? "false" : Values.AUTO));
    SpikeSettings timing = top.settings().get(SpikeSettings.class);
    // After a trigger an offset is a delay, which all stimuli share. Alone, it is when one began.
    if (timing.triggers().isEmpty() && timing.frameTimes().isEmpty()) {
      keys.put("spikes.offset", Values.AUTO);
    }
    return keys;
  }

  public StimulusPart with(Experiment other) {
    return new StimulusPart(name, use, other, sharedRate, alone);
  }

  /** The frame rate that the user gives it, or else its file, or else the experiment. */
  public Optional<FrameRate> rate(Optional<FrameRate> inFile) {
    return experiment.inputs().rate().or(() -> inFile).or(() -> sharedRate);
  }

  /** Does some work on it. Among several, it is named in any note or refusal. */
  public <T> T naming(RunLog log, Supplier<T> work) {
    if (alone) {
      return work.get();
    }
    try {
      return log.prefixing(name, StimulusEntry.heading(name), work);
    } catch (InputException e) {
      throw StimulusEntry.about(name, e);
    }
  }
}
