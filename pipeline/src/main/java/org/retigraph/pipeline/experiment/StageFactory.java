package org.retigraph.pipeline.experiment;

import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.train.TrainingChain;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Settings;

/** Builds the stages that an experiment names, with its settings. */
public record StageFactory(Experiment experiment, RunLog log) {
  public Spikes spikes() {
    Inputs inputs = experiment.inputs();
    Source source =
        inputs
            .spikes()
            .orElseThrow(() -> new InputException("There are no spikes. Give --spikes."));
    return SpikeFiles.open(source, inputs.spikeAxes(), settings().get(SpikeSettings.class), log);
  }

  public Extractor extractor(String name, FrameSize size) {
    return create(catalog().extractor(name), size);
  }

  private <S extends Record> Extractor create(ExtractorProvider<S> provider, FrameSize size) {
    return provider.create(settings().get(provider.name(), provider.defaults()), size);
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

  /** A model with the experiment's transforms and graph. */
  public TrainingChain chain(String model) {
    TrainerProvider<?> provider = catalog().model(model);
    GraphSettings graph = settings().get(GraphSettings.class);
    Digest digest =
        new Digest()
            .add(
                catalog().fingerprint(Catalog.Kind.MODEL, model, log),
                settings().group(provider.group()).fingerprint(log),
                catalog().fingerprint(Catalog.Kind.EDGE_RULE, graph.edges().name(), log),
                settings().group("graph").fingerprint(log),
                experiment.design().transform().toString());
    experiment
        .design()
        .transformNames()
        .forEach(name -> digest.add(catalog().fingerprint(Catalog.Kind.TRANSFORM, name, log)));
    return new TrainingChain(model, create(provider, graph), transforms(), digest.hex());
  }

  private <S extends Record> Trainer create(TrainerProvider<S> provider, GraphSettings graph) {
    return provider.create(settings().get(provider.group(), provider.defaults()), graph);
  }

  private Catalog catalog() {
    return experiment.workspace().catalog();
  }

  private Settings settings() {
    return experiment.settings();
  }
}
