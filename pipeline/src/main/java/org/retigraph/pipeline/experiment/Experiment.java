package org.retigraph.pipeline.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.plugin.Provider;
import org.retigraph.pipeline.analysis.DecodeSettings;
import org.retigraph.pipeline.input.fetch.Published;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.spikes.NwbClock;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureSettings;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.group.TrainSettings;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Resolver;
import org.retigraph.pipeline.util.settings.Settings;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Everything that decides a result: inputs, design and settings. Immutable.
 *
 * @param chosen the keys that the user has set; a few of the others follow the target and the model
 * @param stimuli any besides the one that its own inputs name
 */
public record Experiment(
    Workspace workspace, Settings settings, Set<String> chosen, List<StimulusEntry> stimuli) {

  private static final List<String> STIMULI = List.of("movie", "features", "images");

  public Experiment {
    chosen = Set.copyOf(chosen);
    stimuli = List.copyOf(stimuli);
  }

  /** The defaults, in the standard workspace. */
  public static Experiment defaults() {
    return defaults(Workspace.standard());
  }

  public static Experiment defaults(Workspace workspace) {
    return new Experiment(workspace, defaultSettings(workspace.catalog()), Set.of(), List.of())
        .with(Published.settingsFrom(workspace.downloads()), Path.of(""));
  }

  private static Settings defaultSettings(Catalog catalog) {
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
                new Group("trains", TrainSettings.DEFAULT),
                new Group("decode", DecodeSettings.DEFAULT)));

    catalog.all(Catalog.Kind.EXTRACTOR).stream()
        .map(listing -> catalog.extractor(listing.name()))
        .forEach(provider -> groups.add(new Group(provider.name(), provider.defaults())));
    Stream.of(Catalog.Kind.MODEL, Catalog.Kind.RATE_MODEL)
        .flatMap(kind -> catalog.all(kind).stream())
        .forEach(listing -> groups.add(catalog.modelSettings(listing.name())));
    return new Settings(groups.stream().distinct().toList());
  }

  /** A copy with one option or setting changed, by its name on the command line. */
  public Experiment with(String key, String value) {
    return with(Map.of(key, value), Path.of(""));
  }

  /** A copy with one whole settings record changed. All its values count as chosen. */
  public Experiment with(Record values) {

    // Cached results are found by a stage's name and code, so an object with state of its own
    // could meet another's results.
    for (Object value : new Group("", values).entries().values()) {
      Object plain = value instanceof Optional<?> optional ? optional.orElse(null) : value;
      Object stage = plain instanceof TargetSpec target ? target.grouping() : plain;
      if (stage instanceof Provider provider) {
        workspace.catalog().requireListed(provider);
      }
    }
    String prefix = settings.group(values.getClass()).prefix();
    return changed(settings.with(values), alsoChosen(new Group(prefix, values).texts().keySet()));
  }

  /** A copy in which an option or setting is no longer chosen, and so has its default. */
  public Experiment without(String key) {
    Set<String> rest = new HashSet<>(chosen);
    rest.remove(key);
    return changed(settings.with(Map.of(key, defaultText(key)), resolver(Path.of(""))), rest);
  }

  private Set<String> alsoChosen(Set<String> keys) {
    return Stream.concat(chosen.stream(), keys.stream()).collect(Collectors.toSet());
  }

  /** With other settings, in which the keys that nobody has chosen get their defaults anew. */
  private Experiment changed(Settings others, Set<String> keys) {
    Design design = others.get(Design.class);
    Set<String> all = new HashSet<>(keys);
    if (design.featuresByModel()) {
      all.remove(Defaults.EXTRACTOR);
    }
    Map<String, String> defaults = Defaults.of(design, all, workspace.catalog());
    // What only the earlier target or models wanted goes back to its own default.
    followingKeys().stream()
        .filter(key -> !all.contains(key))
        .forEach(key -> defaults.computeIfAbsent(key, this::defaultText));
    return new Experiment(workspace, others.with(defaults, resolver(Path.of(""))), all, stimuli);
  }

  /** The keys whose values follow the target and the models. */
  private Set<String> followingKeys() {
    return Defaults.of(design(), chosen, workspace.catalog()).keySet();
  }

  private String defaultText(String key) {
    return defaultSettings(workspace.catalog()).text(key, Path::toString);
  }

  /** Whether a model wants as many pixels as will fit, and nobody has said how many. */
  public boolean leavesPixelsOpen() {
    return followingKeys().contains("pixels.size");
  }

  /**
   * A copy with several keys changed at once. A new stimulus replaces the old one, of whatever
   * kind.
   *
   * @param base the folder that relative paths start from
   * @throws InputException for an unknown key or name, or an unfit value
   */
  public Experiment with(Map<String, String> changes, Path base) {
    Map<String, StimulusEntry> entries = new LinkedHashMap<>();
    stimuli.forEach(entry -> entries.put(entry.name(), entry));
    Map<String, String> own = new LinkedHashMap<>();
    changes.forEach(
        (text, value) ->
            StimulusEntry.Key.parse(text)
                .ifPresentOrElse(
                    key ->
                        entries.put(
                            key.stimulus(),
                            entries
                                .computeIfAbsent(key.stimulus(), StimulusEntry::named)
                                .with(key.key(), value, resolver(base))),
                    () -> own.put(text, value)));
    return new Experiment(workspace, settings, chosen, List.copyOf(entries.values()))
        .withOwn(own, base);
  }

  private Experiment withOwn(Map<String, String> changes, Path base) {
    // Without its plug-in, a name's settings are unknown too; the name is the better thing to
    // report.
    names(changes, "model")
        .filter(name -> !name.equals(Design.NONE))
        .forEach(workspace.catalog()::model);
    names(changes, "extractor")
        .filter(name -> !name.equals(Values.AUTO))
        .forEach(workspace.catalog()::extractor);
    Map<String, String> all = new LinkedHashMap<>(changes);
    if (STIMULI.stream().anyMatch(changes::containsKey)) {
      STIMULI.forEach(key -> all.putIfAbsent(key, Values.AUTO));
    }
    Experiment changed = changed(settings.with(all, resolver(base)), alsoChosen(changes.keySet()));
    if (changes.containsKey("extractor") && changed.hasReadyFeatures()) {
      throw new InputException(
          "--features are ready vectors, so no extractor can run. Leave out --extractor, or give"
              + " --movie.");
    }

    changed.requireKnownNames();
    return changed;
  }

  /** Looking the names up refuses unknown ones now, not after an hour's extraction. */
  private void requireKnownNames() {
    featureSets().stream().flatMap(List::stream).forEach(workspace.catalog()::extractor);
    stages().transforms();
  }

  private static Stream<String> names(Map<String, String> changes, String key) {
    return Pattern.compile("[^,+\\s]+")
        .matcher(changes.getOrDefault(key, ""))
        .results()
        .map(name -> name.group());
  }

  private Resolver resolver(Path base) {
    Locations locations = new Locations(base, workspace.downloads());
    return new Resolver() {
      @Override
      public Path path(String text) {
        return locations.read(text);
      }

      @Override
      public Optional<Object> stage(Class<?> type, String text) {
        return workspace.catalog().stage(type, text);
      }
    };
  }

  /** Refuses an input that {@code retigraph fetch} has yet to bring, and says how to get it. */
  public void requireDownloads() {
    files().forEach(file -> Published.requireFetched(file, workspace.downloads().normalize()));
  }

  public Inputs inputs() {
    return settings.get(Inputs.class);
  }

  /** Builds its stages. */
  public StageFactory stages() {
    return new StageFactory(this, Digest::ofInput);
  }

  /** The same for a run, whose log records the files that the stages depend on. */
  public StageFactory stages(RunLog log) {
    return new StageFactory(this, log::checksum);
  }

  /** Reads its spikes. */
  public Spikes openSpikes(RunLog log) {
    return openSpikes(OptionalInt.empty(), log);
  }

  /** The same for a number of frames, which may tell which stimulus of an NWB file is meant. */
  public Spikes openSpikes(OptionalInt frames, RunLog log) {
    return SpikeFiles.open(spikeFile(), inputs().spikeAxes(), spikeSettings(frames, log), log);
  }

  private Source spikeFile() {
    return inputs()
        .spikes()
        .orElseThrow(() -> new InputException("There are no spikes. Give --spikes."));
  }

  /** The user's, with the timing that an NWB file states. */
  public SpikeSettings spikeSettings(OptionalInt frames, RunLog log) {
    NwbClock clock =
        new NwbClock(settings.get(SpikeSettings.class), spikeFile(), inputs().rate(), log);
    return inputs()
        .movie()
        .or(inputs()::features)
        .map(clock::forStimulus)
        .orElseGet(() -> clock.forFrames(frames));
  }

  /** The feature sets to compare, each as the extractors that are joined in it. */
  public List<List<String>> featureSets() {
    return (design().featuresByModel() ? wantedBy(design().models()) : design().extractor().list())
        .stream()
            .map(set -> Arrays.stream(set.split("\\+", -1)).map(String::strip).toList())
            .toList();
  }

  private List<String> wantedBy(List<String> models) {
    return Defaults.extractors(models.stream().map(workspace.catalog()::model));
  }

  /** Whether one of its models is trained on one of its feature sets. */
  public boolean pairs(String model, String features) {
    return !design().featuresByModel()
        || hasReadyFeatures()
        || wantedBy(List.of(model)).contains(features);
  }

  /** Whether its stimuli come as vectors, so that no extractor runs. */
  public boolean hasReadyFeatures() {
    return inputs().features().isPresent()
        || stimuli.stream().anyMatch(entry -> entry.own().get(Inputs.class).features().isPresent());
  }

  /** The keys of its {@link #stimuli}, as text. */
  public Map<String, String> stimulusTexts(Function<Path, String> paths) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (StimulusEntry entry : stimuli) {
      texts.put(
          new StimulusEntry.Key(entry.name(), StimulusEntry.USE).toString(),
          Values.format(entry.use()));
      entry
          .texts(paths)
          .forEach(
              (key, value) ->
                  texts.put(new StimulusEntry.Key(entry.name(), key).toString(), value));
    }
    return texts;
  }

  /** One key's value, as users write it. */
  String text(String key, Function<Path, String> paths) {
    return StimulusEntry.Key.parse(key)
        .map(own -> stimulusTexts(paths).get(own.toString()))
        .orElseGet(() -> settings.text(key, paths));
  }

  public Design design() {
    return settings.get(Design.class);
  }

  /** Has the workspace's cluster, if there is one, put some features' chunks into the cache. */
  public void extractOnCluster(List<FeatureSet> sets) {
    workspace
        .cluster()
        .extract(this, sets.stream().flatMap(FeatureSet::jobs).map(FeatureSet.Job::key));
  }

  /** The options as text, without those that play no part. */
  public Map<String, String> options(Function<Path, String> paths) {
    Map<String, String> options = settings.group(Inputs.class).texts(paths);
    options.values().removeIf(Values.AUTO::equals);
    options.putAll(settings.group(Design.class).texts());
    if (hasReadyFeatures()) {
      options.remove("extractor");
    }
    if (design().models().isEmpty()) {
      options.remove("model");
      if (!chosen.contains("target")) {
        options.remove("target");
      }
    }
    return options;
  }

  /** The groups of settings that bear on this experiment. */
  public List<Group> groupsInUse() {
    Stream<String> stimulus =
        hasReadyFeatures()
            ? Stream.of("features")
            : Stream.concat(
                Stream.of("movie"),
                featureSets().stream()
                    .flatMap(List::stream)
                    .map(name -> workspace.catalog().extractor(name).name()));
    Stream<String> models =
        design().models().stream().map(name -> workspace.catalog().model(name).group());
    Stream<String> target = design().target().grouping().settingGroups().stream();
    return Stream.of(
            stimulus, Stream.of("spikes", "protocol", "graph", "population"), target, models)
        .flatMap(Function.identity())
        .distinct()
        .map(settings::group)
        .toList();
  }

  /** Every file that the settings name, directly or through another file. */
  public List<Path> files() {
    return Stream.concat(Stream.of(settings), stimuli.stream().map(StimulusEntry::own))
        .flatMap(own -> own.groups().stream())
        .flatMap(group -> group.allFiles().stream())
        .toList();
  }

  /** Those files and the cache: all that a result must not replace. */
  public List<Path> paths() {
    return Stream.concat(files().stream(), workspace.cache().folder().stream()).toList();
  }
}
