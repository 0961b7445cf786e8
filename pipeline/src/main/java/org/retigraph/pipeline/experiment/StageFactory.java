package org.retigraph.pipeline.experiment;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.RateTrainerProvider;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.input.spikes.NwbClock;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.stage.train.RateChain;
import org.retigraph.pipeline.stage.train.TrainingChain;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Settings;

/** Builds the stages that an experiment names, with its settings. */
public record StageFactory(Experiment experiment, RunLog log) {
  public Spikes spikes() {
    return SpikeFiles.open(spikeFile(), experiment.inputs().spikeAxes(), spikeSettings(), log);
  }

  private Source spikeFile() {
    return experiment
        .inputs()
        .spikes()
        .orElseThrow(() -> new InputException("There are no spikes. Give --spikes."));
  }

  /** The user's, with the timing that a movie in an NWB file states. */
  public SpikeSettings spikeSettings() {
    Inputs inputs = experiment.inputs();
    SpikeSettings given = settings().get(SpikeSettings.class);
    return inputs
        .movie()
        .map(movie -> NwbClock.aligned(given, movie, spikeFile(), inputs.rate().isPresent(), log))
        .orElse(given);
  }

  public Extractor extractor(String name, Movie movie) {
    return extractor(name, movie.size(), movie.planes());
  }

  public Extractor extractor(String name, FrameSize size, List<String> planes) {
    return create(catalog().extractor(name), size, planes);
  }

  private <S extends Record> Extractor create(
      ExtractorProvider<S> provider, FrameSize size, List<String> planes) {
    return provider.create(settings().get(provider.name(), provider.defaults()), size, planes);
  }

  /** What to try if an extractor's features score at chance with these settings. */
  public Optional<String> adviceAtChance(String extractor) {
    return adviceAtChance(catalog().extractor(extractor));
  }

  private <S extends Record> Optional<String> adviceAtChance(ExtractorProvider<S> provider) {
    return provider.adviceAtChance(settings().get(provider.name(), provider.defaults()));
  }

  /** Stands for an extractor, its code and its settings in cache keys. */
  public String extractorFingerprint(String name) {
    return new Digest()
        .add(catalog().fingerprint(Catalog.Kind.EXTRACTOR, name, log))
        .add(settings().group(name).fingerprint(log))
        .hex();
  }

  public TransformChain transforms() {
    return experiment.design().transforms(catalog());
  }

  /** The earlier frames whose vectors the transforms and the models may read. */
  public int reach(Optional<FrameRate> rate) {
    return reach(rate, model -> true);
  }

  /** The same for the models of one feature set. */
  public int reach(Optional<FrameRate> rate, String features) {
    return reach(rate, model -> experiment.pairs(model, features));
  }

  private int reach(Optional<FrameRate> rate, Predicate<String> counted) {
    if (hertz(rate).isEmpty()
        && experiment.design().model().list().stream()
            .anyMatch(model -> rateChain(model, rate).isPresent())) {
      log.note(
          "The frame rate is not known, so rate models take it to be 60 Hz when they look back."
              + " Give --rate if it is higher.");
    }
    return experiment.design().model().list().stream()
        .filter(counted)
        .mapToInt(
            model -> rateChain(model, rate).map(RateChain::reach).orElseGet(transforms()::reach))
        .max()
        .orElseThrow();
  }

  /** A model of either kind, for a stimulus at some frame rate. */
  public ModelChain chain(String model, Optional<FrameRate> rate) {
    return rateChain(model, rate)
        .<ModelChain>map(chain -> chain)
        .orElseGet(() -> labelChain(model));
  }

  /** A model of one label, with the experiment's transforms and graph. */
  public TrainingChain labelChain(String model) {
    TrainerProvider<?> provider =
        catalog()
            .labelModel(model)
            .orElseThrow(
                () ->
                    new InputException(
                        "'"
                            + model
                            + "' predicts firing rates, so it needs a movie or features, and"
                            + " spikes. Give those to 'retigraph run', or use another model."));
    GraphSettings graph = settings().get(GraphSettings.class);
    Digest digest =
        digest(model, experiment.design())
            .add(
                catalog().fingerprint(Catalog.Kind.EDGE_RULE, graph.edges().name(), log),
                settings().group("graph").fingerprint(log));
    return new TrainingChain(model, create(provider, graph), transforms(), digest.hex());
  }

  /** Empty unless the model is one of firing rates. */
  public Optional<RateChain> rateChain(String model, Optional<FrameRate> rate) {
    Design design = experiment.design().forRates();
    OptionalDouble hertz = hertz(rate);
    return catalog()
        .rateModel(model)
        .map(
            provider ->
                new RateChain(
                    model,
                    create(provider),
                    design.transforms(catalog()),
                    hertz,
                    digest(model, design).add(hertz.toString()).hex()));
  }

  /** Still images have 0 frames a second, so a model does not look back from one to another. */
  private OptionalDouble hertz(Optional<FrameRate> rate) {
    return experiment.inputs().images().isPresent()
        ? OptionalDouble.of(0)
        : rate.stream().mapToDouble(FrameRate::hertz).findFirst();
  }

  /** The keys and values that rebuild a model, as its file stores them. */
  public Map<String, String> storedSettings(String model) {
    boolean rates = catalog().rateModel(model).isPresent();
    Design design = rates ? experiment.design().forRates() : experiment.design();
    Map<String, String> stored =
        new TreeMap<>(Map.of("model", model, "transform", design.transform().toString()));
    stored.putAll(settings().group(catalog().modelSettings(model).prefix()).texts());
    stored.putAll(rates ? Map.of() : settings().group("graph").texts());
    return stored;
  }

  private Digest digest(String model, Design design) {
    Digest digest =
        new Digest()
            .add(
                catalog().fingerprint(Catalog.Kind.MODEL, model, log),
                settings().group(catalog().modelSettings(model).prefix()).fingerprint(log),
                design.transform().toString());
    design
        .transformNames()
        .forEach(name -> digest.add(catalog().fingerprint(Catalog.Kind.TRANSFORM, name, log)));
    return digest;
  }

  private <S extends Record> Trainer create(TrainerProvider<S> provider, GraphSettings graph) {
    return provider.create(settings().get(provider.group(), provider.defaults()), graph);
  }

  private <S extends Record> RateTrainer create(RateTrainerProvider<S> provider) {
    return provider.create(settings().get(provider.group(), provider.defaults()));
  }

  private Catalog catalog() {
    return experiment.workspace().catalog();
  }

  private Settings settings() {
    return experiment.settings();
  }
}
