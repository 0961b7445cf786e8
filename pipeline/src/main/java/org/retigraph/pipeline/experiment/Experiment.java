package org.retigraph.pipeline.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.model.Trainer;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.input.fetch.Published;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.extract.FeatureSettings;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.train.TrainingChain;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Settings;
import org.retigraph.pipeline.util.settings.Values;

/** Everything that decides a result: inputs, design and settings. Immutable. */
public record Experiment(Workspace workspace, Settings settings) {
  /** A path that starts with this lies in the folder that {@code retigraph fetch} fills. */
  private static final String DOWNLOADS = "@downloads/";

  private static final List<String> STIMULI = List.of("movie", "features", "images");

  /** The defaults, in the standard workspace. */
  public static Experiment defaults() {
    return defaults(Workspace.standard());
  }

  public static Experiment defaults(Workspace workspace) {
    List<Group> groups =
        new ArrayList<>(
            List.of(
                new Group("", Inputs.NONE),
                new Group("", Design.DEFAULT),
                new Group("movie", MovieSettings.DEFAULT),
                new Group("features", FeatureSettings.DEFAULT),
                new Group("spikes", SpikeSettings.DEFAULT),
                new Group("protocol", ProtocolSettings.DEFAULT),
                new Group("graph", GraphSettings.DEFAULT),
                new Group("population", PopulationSettings.DEFAULT),
                new Group("decode", DecodeSettings.DEFAULT)));
    workspace
        .catalog()
        .extractors()
        .forEach(provider -> groups.add(new Group(provider.name(), provider.defaults())));
    workspace
        .catalog()
        .models()
        .forEach(provider -> groups.add(new Group(provider.group(), provider.defaults())));
    return new Experiment(
        workspace,
        new Settings(groups.stream().distinct().toList())
            .with(Published.settingsFrom(workspace.downloads()), Path::of));
  }

  /** A copy with one option or setting changed, by its name on the command line. */
  public Experiment with(String key, String value) {
    return with(Map.of(key, value), Path.of(""));
  }

  /** A copy with one whole settings record changed. */
  public Experiment with(Record values) {
    return new Experiment(workspace, settings.with(values));
  }

  /**
   * A copy with several keys changed at once. A new stimulus replaces the old one, of whatever
   * kind.
   *
   * @param base the folder that relative paths start from
   * @throws InputException for an unknown key or name, or an unfit value
   */
  public Experiment with(Map<String, String> changes, Path base) {
    // Without its plug-in, a name's settings are unknown too; the name is the better thing to
    // report.
    names(changes, "model").forEach(workspace.catalog()::model);
    names(changes, "extractor").forEach(workspace.catalog()::extractor);
    Map<String, String> all = new LinkedHashMap<>(changes);
    if (STIMULI.stream().anyMatch(changes::containsKey)) {
      STIMULI.forEach(key -> all.putIfAbsent(key, Values.AUTO));
    }
    Experiment changed = new Experiment(workspace, settings.with(all, text -> resolve(text, base)));
    if (changes.containsKey("extractor") && changed.inputs().features().isPresent()) {
      throw new InputException(
          "--features are ready vectors, so no extractor can run. Leave out --extractor, or give"
              + " --movie.");
    }

    changed.requireKnownNames();
    return changed;
  }

  /** Looking the names up refuses unknown ones now, not after an hour's extraction. */
  private void requireKnownNames() {
    design().featureSets().stream().flatMap(List::stream).forEach(workspace.catalog()::extractor);
    design().model().list().forEach(workspace.catalog()::model);
    workspace.catalog().chain(design().transform());
  }

  private static Stream<String> names(Map<String, String> changes, String key) {
    return Pattern.compile("[^,+\\s]+")
        .matcher(changes.getOrDefault(key, ""))
        .results()
        .map(name -> name.group());
  }

  private Path resolve(String text, Path base) {
    return (text.startsWith(DOWNLOADS)
            ? workspace.downloads().resolve(text.substring(DOWNLOADS.length()))
            : base.resolve(text))
        .toAbsolutePath()
        .normalize();
  }

  /** Refuses an input that {@code retigraph fetch} has yet to bring, and says how to get it. */
  public void requireDownloads() {
    files().forEach(file -> Published.requireFetched(file, workspace.downloads().normalize()));
  }

  public Inputs inputs() {
    return settings.get(Inputs.class);
  }

  public Design design() {
    return settings.get(Design.class);
  }

  public TransformChain transforms() {
    return workspace.catalog().chain(design().transform());
  }

  public Spikes openSpikes(RunLog log) {
    Source source =
        inputs()
            .spikes()
            .orElseThrow(() -> new InputException("There are no spikes. Give --spikes."));
    return SpikeFiles.open(source, inputs().spikeAxes(), settings.get(SpikeSettings.class), log);
  }

  public Extractor extractor(String name, FrameSize size) {
    return create(workspace.catalog().extractor(name), size);
  }

  private <S extends Record> Extractor create(ExtractorProvider<S> provider, FrameSize size) {
    return provider.create(settings.get(provider.name(), provider.defaults()), size);
  }

  /** Stands for an extractor and its settings in cache keys. */
  public String extractorFingerprint(String name, RunLog log) {
    ExtractorProvider<?> provider = workspace.catalog().extractor(name);
    return new Digest()
        .add(provider.version())
        .add(
            name,
            settings.group(name).fingerprint(log),
            workspace.catalog().fingerprint(Stream.of(provider), log))
        .hex();
  }

  /** A model with this experiment's transforms and settings. */
  public TrainingChain method(String model, RunLog log) {
    TrainerProvider<?> provider = workspace.catalog().model(model);
    TransformChain transforms = transforms();
    String fingerprint =
        new Digest()
            .add(provider.version())
            .add(
                model,
                design().transform().toString(),
                settings.group(provider.group()).fingerprint(log),
                settings.group("graph").fingerprint(log),
                workspace
                    .catalog()
                    .fingerprint(
                        Stream.concat(Stream.of(provider), transforms.steps().stream()), log))
            .hex();
    return new TrainingChain(model, create(provider), transforms, fingerprint);
  }

  private <S extends Record> Trainer create(TrainerProvider<S> provider) {
    return provider.create(
        settings.get(provider.group(), provider.defaults()), settings.get(GraphSettings.class));
  }

  /** The options as text; inputs that are not given are left out. */
  public Map<String, String> options() {
    Map<String, String> options = settings.group(Inputs.class).texts();
    options.values().removeIf(Values.AUTO::equals);
    options.putAll(settings.group(Design.class).texts());
    if (inputs().features().isPresent()) {
      options.remove("extractor");
    }
    return options;
  }

  /** The groups of settings that bear on this experiment. */
  public List<Group> groupsInUse() {
    Stream<String> stimulus =
        inputs().features().isPresent()
            ? Stream.of("features")
            : Stream.concat(
                Stream.of("movie"),
                design().featureSets().stream()
                    .flatMap(List::stream)
                    .map(name -> workspace.catalog().extractor(name).name()));
    Stream<String> models =
        design().model().list().stream().map(name -> workspace.catalog().model(name).group());
    return Stream.of(stimulus, Stream.of("spikes", "protocol", "graph", "population"), models)
        .flatMap(Function.identity())
        .distinct()
        .map(settings::group)
        .toList();
  }

  /** Every file that the settings name. */
  public List<Path> files() {
    return settings.groups().stream().flatMap(group -> group.files().values().stream()).toList();
  }

  /** Those files and the cache: all that a result must not replace. */
  public List<Path> paths() {
    return Stream.concat(files().stream(), workspace.cache().folder().stream()).toList();
  }
}
