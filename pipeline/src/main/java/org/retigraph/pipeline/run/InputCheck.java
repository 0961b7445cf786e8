package org.retigraph.pipeline.run;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.pipeline.analysis.DecodeSettings;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Design;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.input.movie.FrameGroups;
import org.retigraph.pipeline.input.movie.ImageGroups;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.run.open.OpenRecording;
import org.retigraph.pipeline.run.open.OpenStimulus;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.FrameRange;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.stage.split.ImageSet;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/** Opens experiments' inputs and refuses those that cannot be used, before anything slow starts. */
final class InputCheck {
  /**
   * Experiments that agree in all of this are compared: they share their frames and their gap.
   *
   * @param shown with a test stimulus, what all stimuli show, as that decides which frames are left
   *     to train on
   */
  private record Comparison(
      List<Part> stimuli, Optional<FrameRange> range, Optional<String> shown) {
    private record Part(
        String name,
        Use use,
        Optional<Source> spikes,
        Optional<Source> images,
        Optional<Source> labels,
        Optional<Names> classes,
        boolean loop,
        int length) {
      static Part of(OpenStimulus opened) {
        Inputs inputs = opened.experiment().inputs();
        Stimulus stimulus = opened.stimulus();
        return new Part(
            stimulus.name(),
            stimulus.use(),
            inputs.spikes(),
            inputs.images(),
            inputs.labels(),
            inputs.classes(),
            inputs.loop(),
            stimulus.frames());
      }
    }

    static Comparison of(OpenRecording opened) {
      return new Comparison(
          opened.stimuli().stream().map(Part::of).toList(),
          opened.experiment().settings().get(ProtocolSettings.class).frames(),
          Optional.of(opened.shown().fingerprint())
              .filter(
                  unused ->
                      opened.stimuli().stream().anyMatch(own -> own.stimulus().use() == Use.TEST)));
    }
  }

  private final Resources resources;
  private final Opener opener;

  InputCheck(Resources resources) {
    this.resources = resources;
    opener = new Opener(resources);
  }

  /** One setup for each experiment, in order. */
  List<Setup> check(List<Experiment> experiments) {
    if (experiments.stream().anyMatch(own -> own.design().models().isEmpty())) {
      throw new InputException("There is no model to train. Name one with --model.");
    }
    return setups(experiments);
  }

  private List<Setup> setups(List<Experiment> experiments) {
    List<OpenRecording> opened = experiments.stream().map(this::open).toList();
    Map<Comparison, List<OpenRecording>> compared =
        opened.stream().collect(Collectors.groupingBy(Comparison::of));
    Map<Comparison, Lookback> lookbacks = new HashMap<>();
    for (OpenRecording one : opened) {
      List<ModelChain> chains = chains(one);
      one.stimuli()
          .forEach(own -> lookbacks.merge(Comparison.of(one), own.lookback(chains), Lookback::max));
    }
    return opened.stream()
        .map(
            one ->
                setup(
                    one,
                    Objects.requireNonNull(lookbacks.get(Comparison.of(one))),
                    Objects.requireNonNull(compared.get(Comparison.of(one)))))
        .toList();
  }

  /**
   * The setup that decodes an experiment's frames, as {@code pixels} gives them, from its spikes.
   */
  Setup checkDecoding(Experiment given) {
    if (given.inputs().movie().isEmpty() || !given.stimuli().isEmpty()) {
      throw new InputException(
          "Decoding needs the frames themselves, of one stimulus. Give --movie and --spikes.");
    }
    OpenRecording opened =
        open(
            given
                .without("target")
                .with("model", Design.NONE)
                .with("extractor", "pixels")
                .with("pixels.window", "1")
                .with("pixels.checks", Values.AUTO)
                .with("protocol", "blocked")
                .with("transform", "none"));
    int lags = given.settings().get(DecodeSettings.class).lags();
    int margin = given.inputs().loop() ? 0 : lags;
    if (opened.first().stimulus().frames() <= 2 * margin) {
      throw new InputException(
          "The movie is shorter than decode.lags. Lower that, or use a longer movie.");
    }
    Setup setup = setup(opened, new Lookback(margin, margin, 2 * lags + 1), List.of(opened));
    setup.crossValidation().protocol().check(setup.crossValidation(), Optional.empty());
    return setup;
  }

  /** The setups that compare experiments' features, on folds that keep neighbours in time apart. */
  List<Setup> checkComparison(List<Experiment> experiments) {
    return setups(
        experiments.stream().map(own -> heldOut(own.with("model", Design.NONE))).toList());
  }

  private Experiment heldOut(Experiment experiment) {
    Protocol protocol = experiment.design().protocol();
    if (protocol.holdsOut()) {
      return experiment;
    }
    resources
        .log()
        .note(
            "The "
                + protocol.name()
                + " protocol would let neighbours in time count, so blocks were used.");
    return experiment.with("protocol", "blocked");
  }

  private OpenRecording open(Experiment experiment) {

    Protocol protocol = experiment.design().protocol();
    boolean images = experiment.inputs().images().isPresent();
    boolean grouped = experiment.settings().get(ProtocolSettings.class).groups().isPresent();
    if (!protocol.holdsOut() && (grouped || !experiment.stimuli().isEmpty())) {
      throw new InputException(
          "--protocol "
              + protocol.name()
              + " draws random frames of one stimulus, so it cannot keep stimuli or groups apart."
              + " Leave it out.");
    }
    return resources
        .log()
        .timed("read", () -> images ? openImages(experiment) : opener.recording(experiment));
  }

  private OpenRecording openImages(Experiment experiment) {
    Inputs inputs = experiment.inputs();
    GraphSettings graph = experiment.settings().get(GraphSettings.class);
    // Images are often stored class by class, so taking their order for time would leak the labels.
    if (experiment.settings().get(PopulationSettings.class).denoise()
        || (graph.dv() > 0 && graph.edges().usesTime())) {
      throw new InputException(
          "Still images have no time. Leave out population.denoise, and use graph.dv only with"
              + " graph.edges=nearest, random or complete.");
    }
    boolean classes = inputs.labels().isPresent() || inputs.classes().isPresent();
    if (inputs.spikes().isPresent() && !classes) {
      return opener.recording(experiment);
    }
    if (classes
        && (inputs.spikes().isPresent() || !experiment.design().target().equals(TargetSpec.ANY))) {
      throw new InputException(
          "With --images and --classes, the classes are what is predicted. Leave out --spikes and"
              + " --target, or else --labels and --classes.");
    }
    if (!classes) {
      throw new InputException(
          "There are no classes to predict, and no spikes. Add --labels and --classes, or"
              + " --spikes.");
    }
    // This refuses a model of firing rates, as classes are no spikes.
    experiment.design().models().forEach(experiment.stages()::labelChain);
    return opener.classes(experiment);
  }

  private Setup setup(OpenRecording opened, Lookback lookback, List<OpenRecording> compared) {
    Experiment experiment = opened.experiment();
    Recording recording = opened.recording();
    ProtocolSettings protocol = experiment.settings().get(ProtocolSettings.class);
    Stimulus first = recording.stimuli().get(0);
    FrameSet frames =
        first.stills().isPresent()
            ? new ImageSet(
                lookback.frames(first.frames(), protocol.frames()),
                groups(experiment, first.stills().get()))
            : Timeline.of(recording, lookback, protocol.frames())
                .withGroups(
                    protocol
                        .groups()
                        .map(file -> groups(file, recording))
                        .orElse(Showings.ALL_NEW));
    Design design = experiment.design();
    CrossValidation crossValidation =
        new CrossValidation(design.protocol(), protocol, frames, design.seed());
    LearnedCheck.require(opened, crossValidation, resources.log());
    return new Setup(
        experiment,
        recording,
        opened.featureSets(),
        distinct(compared.stream().flatMap(own -> own.featureSets().stream())),
        design.protocol().holdsOut()
            ? distinct(compared.stream().map(OpenRecording::shown))
            : List.of(),
        crossValidation,
        chains(opened));
  }

  private Showings groups(Experiment experiment, Stills stills) {
    return experiment
        .settings()
        .get(ProtocolSettings.class)
        .groups()
        .map(
            file ->
                Showings.ofImages(
                    ImageGroups.read(
                        file, experiment.inputs().images().orElseThrow(), stills, resources.log())))
        .orElse(Showings.ALL_NEW);
  }

  private Showings groups(Source file, Recording recording) {
    Map<String, Integer> lengths = new LinkedHashMap<>();
    recording.stimuli().forEach(own -> lengths.put(own.name(), own.frames()));
    List<String> trained =
        recording.stimuli().stream()
            .filter(own -> own.use() != Use.TEST)
            .map(Stimulus::name)
            .toList();
    return Showings.ofGroups(FrameGroups.read(file, lengths, trained, resources.log()));
  }

  private static List<FeatureSet> distinct(Stream<FeatureSet> sets) {
    Map<String, FeatureSet> byFingerprint = new LinkedHashMap<>();
    sets.forEach(set -> byFingerprint.putIfAbsent(set.fingerprint(), set));
    return List.copyOf(byFingerprint.values());
  }

  private List<ModelChain> chains(OpenRecording opened) {
    return opened.experiment().stages(resources.log()).chains(opened.first().stimulus().rate());
  }
}
