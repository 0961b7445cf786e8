package org.retigraph.pipeline.run;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Design;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.FrameRange;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.stage.split.ImageSet;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.stage.train.DecodeSettings;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/** Opens experiments' inputs and refuses those that cannot be used, before anything slow starts. */
final class InputCheck {
  private record SpikeSource(Optional<Source> file, Optional<Names> axes, SpikeSettings settings) {}

  /** Experiments that agree in all of this are compared: they share their frames and their gap. */
  private record Comparison(
      Optional<Source> spikes,
      Optional<Source> images,
      Optional<Source> labels,
      Optional<Names> classes,
      boolean loop,
      List<Integer> lengths,
      Optional<FrameRange> range) {
    static Comparison of(List<OpenStimulus> stimuli) {
      Experiment experiment = stimuli.get(0).experiment();
      Inputs inputs = experiment.inputs();
      return new Comparison(
          inputs.spikes(),
          inputs.images(),
          inputs.labels(),
          inputs.classes(),
          inputs.loop(),
          stimuli.stream().map(opened -> opened.stimulus().frames()).toList(),
          experiment.settings().get(ProtocolSettings.class).frames());
    }
  }

  private final Resources resources;
  private final Map<SpikeSource, Spikes> spikes = new HashMap<>();

  InputCheck(Resources resources) {
    this.resources = resources;
  }

  /** One setup for each experiment, in order. */
  List<Setup> check(List<Experiment> experiments) {
    return setups(experiments.stream().map(this::open).toList());
  }

  /** The same for experiments whose stimuli are open: for each experiment, all of its stimuli. */
  List<Setup> setups(List<List<OpenStimulus>> opened) {
    Map<Comparison, List<List<OpenStimulus>>> compared =
        opened.stream().collect(Collectors.groupingBy(Comparison::of));
    Map<Comparison, Lookback> lookbacks = new HashMap<>();
    for (List<OpenStimulus> stimuli : opened) {
      int reach = stages(stimuli.get(0).experiment()).reach(stimuli.get(0).stimulus().rate());
      stimuli.forEach(
          own -> lookbacks.merge(Comparison.of(stimuli), own.lookback(reach), Lookback::max));
    }
    return opened.stream()
        .map(
            stimuli ->
                setup(
                    stimuli,
                    Objects.requireNonNull(lookbacks.get(Comparison.of(stimuli))),
                    Objects.requireNonNull(compared.get(Comparison.of(stimuli)))))
        .toList();
  }

  /**
   * The setup that decodes an experiment's frames, as {@code pixels} gives them, from its spikes.
   */
  Setup checkDecoding(Experiment given) {
    if (given.inputs().movie().isEmpty()) {
      throw new InputException("Decoding needs the frames themselves. Give --movie and --spikes.");
    }
    List<OpenStimulus> stimuli =
        open(
            given
                .with(Map.of("target", "any", "model", "ridge"), Path.of(""))
                .with("extractor", "pixels")
                .with("pixels.window", "1")
                .with("protocol", "blocked")
                .with("transform", "none"));
    int lags = given.settings().get(DecodeSettings.class).lags();
    int margin = given.inputs().loop() ? 0 : lags;
    if (stimuli.stream().anyMatch(opened -> opened.stimulus().frames() <= 2 * margin)) {
      throw new InputException(
          "The movie is shorter than decode.lags. Lower that, or use a longer movie.");
    }
    Setup setup = setup(stimuli, new Lookback(margin, margin, 2 * lags + 1), List.of(stimuli));
    setup.crossValidation().protocol().check(setup.crossValidation(), Optional.empty());
    return setup;
  }

  List<OpenStimulus> open(Experiment experiment) {
    experiment.requireDownloads();
    return resources
        .log()
        .timed(
            "read",
            () ->
                List.of(
                    experiment.inputs().images().isPresent()
                        ? openImages(experiment)
                        : openWithSpikes(experiment)));
  }

  private OpenStimulus openWithSpikes(Experiment experiment) {
    Inputs inputs = experiment.inputs();
    Spikes recorded =
        spikes.computeIfAbsent(
            new SpikeSource(
                inputs.spikes(),
                inputs.spikeAxes(),
                experiment.settings().get(SpikeSettings.class)),
            unused -> stages(experiment).spikes());
    OpenStimulus opened = OpenStimulus.of(experiment, recorded.frames(), resources);
    return opened.withSpikes(
        recorded.perFrame(opened.stimulus().frames(), opened.stimulus().rate()));
  }

  private OpenStimulus openImages(Experiment experiment) {
    if (experiment.inputs().spikes().isPresent()
        || !experiment.design().target().equals(TargetSpec.ANY)) {
      throw new InputException(
          "With --images, the classes are what is predicted. Leave out --spikes and --target.");
    }
    // This refuses a model of firing rates, as classes are no spikes.
    experiment.design().model().list().forEach(stages(experiment)::labelChain);
    GraphSettings graph = experiment.settings().get(GraphSettings.class);
    // Images are often stored class by class, so taking their order for time would leak the labels.
    if (experiment.settings().get(PopulationSettings.class).denoise()
        || (graph.dv() > 0 && graph.edges().usesTime())) {
      throw new InputException(
          "Still images have no time. Leave out population.denoise, and use graph.dv only with"
              + " graph.edges=nearest, random or complete.");
    }
    OpenStimulus opened = OpenStimulus.of(experiment, OptionalInt.empty(), resources);
    if (opened.stimulus().stills().flatMap(Stills::classes).isEmpty()) {
      throw new InputException("There are no classes to predict. Add --labels and --classes.");
    }
    return opened;
  }

  private Setup setup(
      List<OpenStimulus> stimuli, Lookback lookback, List<List<OpenStimulus>> compared) {
    Experiment experiment = stimuli.get(0).experiment();
    Recording recording = new Recording(stimuli.stream().map(OpenStimulus::stimulus).toList());
    ProtocolSettings protocol = experiment.settings().get(ProtocolSettings.class);
    FrameSet frames =
        recording.stills().isPresent()
            ? new ImageSet(lookback.frames(recording.stimuli().get(0).frames(), protocol.frames()))
            : Timeline.of(recording, lookback, protocol.frames());
    Design design = experiment.design();
    return new Setup(
        experiment,
        recording,
        featureSets(stimuli),
        distinct(compared.stream().flatMap(own -> featureSets(own).stream())),
        design.protocol().holdsOut()
            ? distinct(compared.stream().map(InputCheck::shown))
            : List.of(),
        new CrossValidation(design.protocol(), protocol, frames, design.seed()),
        design.model().list().stream()
            .map(model -> stages(experiment).chain(model, recording.stimuli().get(0).rate()))
            .toList());
  }

  private static List<FeatureSet> featureSets(List<OpenStimulus> stimuli) {
    return IntStream.range(0, stimuli.get(0).featureSets().size())
        .mapToObj(k -> stimuli.stream().map(opened -> opened.featureSets().get(k)).toList())
        .map(FeatureSet::ofAll)
        .toList();
  }

  private static FeatureSet shown(List<OpenStimulus> stimuli) {
    return FeatureSet.ofAll(stimuli.stream().map(OpenStimulus::shown).toList());
  }

  private static List<FeatureSet> distinct(Stream<FeatureSet> sets) {
    Map<String, FeatureSet> byFingerprint = new LinkedHashMap<>();
    sets.forEach(set -> byFingerprint.putIfAbsent(set.fingerprint(), set));
    return List.copyOf(byFingerprint.values());
  }

  private StageFactory stages(Experiment experiment) {
    return new StageFactory(experiment, resources.log());
  }
}
