package org.retigraph.pipeline.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.View;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.plugin.ModelProvider;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.RateTrainerProvider;
import org.retigraph.model.transform.Transform;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.model.transform.TransformProvider;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.stage.train.label.LabelChain;
import org.retigraph.pipeline.stage.train.rate.RateChain;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Settings;

/**
 * Builds the stages that an experiment names, with its settings.
 *
 * @param checksum that of a file on which a stage depends, for cache keys
 */
public record StageFactory(Experiment experiment, Function<Path, String> checksum) {
  public Extractor extractor(String name, FrameSize size, List<String> planes) {
    return extractor(name, view(size), planes);
  }

  /** The same through another view than the experiment's. */
  public Extractor extractor(String name, View view, List<String> planes) {
    return create(catalog().extractor(name), view, planes);
  }

  /** What extractors see of frames of some size. */
  public View view(FrameSize size) {
    return settings().get(MovieSettings.class).view(size);
  }

  private <S extends Record> Extractor create(
      ExtractorProvider<S> provider, View view, List<String> planes) {
    return provider.create(settings().get(provider.name(), provider.defaults()), view, planes);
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
        .add(catalog().fingerprint(Catalog.Kind.EXTRACTOR, name, checksum))
        .add(settings().group(name).fingerprint(checksum))
        .hex();
  }

  public TransformChain transforms() {
    return transforms(experiment.design().transform());
  }

  private TransformChain transforms(Names names) {
    return new TransformChain(Design.steps(names).map(this::transform).toList());
  }

  private Transform transform(String text) {
    String[] parts = text.split(":", 2);
    TransformProvider provider = catalog().transform(parts[0]);
    try {
      // What is not a number is passed on as 0, which no transform takes, so that it explains
      // itself.
      return provider.create(
          parts.length == 1
              ? OptionalInt.empty()
              : OptionalInt.of(parts[1].matches("\\d{1,9}") ? Integer.parseInt(parts[1]) : 0));
    } catch (IllegalArgumentException e) {
      throw new InputException(
          "Cannot use the transform '" + text + "': " + e.getMessage() + ".", e);
    }
  }

  /** All its models, for a stimulus at some frame rate. */
  public List<ModelChain> chains(Optional<FrameRate> rate) {
    return experiment.design().models().stream().map(model -> chain(model, rate)).toList();
  }

  /** A model of either kind, for a stimulus at some frame rate. */
  public ModelChain chain(String model, Optional<FrameRate> rate) {
    return rateChain(model, rate)
        .<ModelChain>map(chain -> chain)
        .orElseGet(() -> labelChain(model));
  }

  /** A model of one label, with the experiment's transforms and graph. */
  public LabelChain labelChain(String model) {
    if (!(catalog().model(model) instanceof TrainerProvider<?> provider)) {
      throw new InputException(
          "'"
              + model
              + "' predicts firing rates, so it needs a movie or features, and spikes. Give those"
              + " to 'retigraph run', or use another model.");
    }
    GraphSettings graph = settings().get(GraphSettings.class);
    Digest digest =
        digest(provider)
            .add(
                catalog().fingerprint(Catalog.Kind.EDGE_RULE, graph.edges().name(), checksum),
                settings().group("graph").fingerprint(checksum));
    return new LabelChain(
        model,
        settings().get(PopulationSettings.class),
        create(provider, graph),
        transforms(transformsOf(provider)),
        digest.hex());
  }

  /** Empty unless the model is one of firing rates. */
  public Optional<RateChain> rateChain(String model, Optional<FrameRate> rate) {
    if (!(catalog().model(model) instanceof RateTrainerProvider<?> provider)) {
      return Optional.empty();
    }
    // Still images have 0 frames a second, so a model does not look back from one to another.
    OptionalDouble hertz =
        experiment.inputs().images().isPresent()
            ? OptionalDouble.of(0)
            : rate.stream().mapToDouble(FrameRate::hertz).findFirst();
    return Optional.of(
        new RateChain(
            model,
            create(provider),
            transforms(transformsOf(provider)),
            hertz,
            digest(provider).add(hertz.toString()).hex()));
  }

  /** The keys and values that rebuild a model, as its file stores them. */
  public Map<String, String> storedSettings(String model) {
    ModelProvider<?> provider = catalog().model(model);
    Map<String, String> stored =
        new TreeMap<>(Map.of("model", model, "transform", transformsOf(provider).toString()));
    stored.putAll(settings().group(provider.group()).texts());
    if (provider instanceof TrainerProvider) {
      stored.putAll(settings().group("graph").texts());
    }
    return stored;
  }

  private Names transformsOf(ModelProvider<?> provider) {
    return experiment.design().transformsOf(provider);
  }

  private Digest digest(ModelProvider<?> provider) {
    Names transforms = transformsOf(provider);
    Digest digest =
        new Digest()
            .add(
                catalog().fingerprint(Catalog.Kind.MODEL, provider.name(), checksum),
                settings().group(provider.group()).fingerprint(checksum),
                transforms.toString());
    Design.steps(transforms)
        .map(text -> text.split(":", 2)[0])
        .forEach(name -> digest.add(catalog().fingerprint(Catalog.Kind.TRANSFORM, name, checksum)));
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
