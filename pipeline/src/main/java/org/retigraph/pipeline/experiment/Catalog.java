package org.retigraph.pipeline.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.InputException;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.model.plugin.ModelProvider;
import org.retigraph.model.plugin.Provider;
import org.retigraph.model.rate.RateTrainerProvider;
import org.retigraph.model.transform.TransformProvider;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.group.Grouping;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Values;

/** Every stage that can be asked for by name: ours, and those of plug-ins. Immutable. */
public final class Catalog {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]*");

  /** Prefixes of our own settings, and the controls' names. */
  private static final Set<String> RESERVED =
      Set.of(
          "movie",
          "spikes",
          "features",
          "protocol",
          "graph",
          "population",
          "decode",
          "rates",
          "trains",
          "mean-rate",
          "none",
          "clock",
          "majority",
          "ceiling");

  /** The stages that users can supply, in the order of the chain. */
  public enum Kind {
    EXTRACTOR("extractor", "Extractors, for --extractor", ExtractorProvider.class),
    GROUPING("target", "Targets, for --target", Grouping.class),
    PROTOCOL("protocol", "Protocols, for --protocol", Protocol.class),
    BALANCER("balancer", "Balancers, for protocol.balance", Balancer.class),
    TRANSFORM("transform", "Transforms, for --transform", TransformProvider.class),
    EDGE_RULE("graph rule", "Graph rules, for graph.edges", EdgeRule.class),
    MODEL("model", "Models, for --model", TrainerProvider.class),
    RATE_MODEL("model", "Models of firing rates, for --model", RateTrainerProvider.class);

    private final String word;
    private final String heading;
    private final Class<?> service;

    Kind(String word, String heading, Class<?> service) {
      this.word = word;
      this.heading = heading;
      this.service = service;
    }

    public String heading() {
      return heading;
    }

    /** Whether its names are prefixes of settings too, and so must differ across such kinds. */
    private boolean hasSettings() {
      return this == EXTRACTOR || this == MODEL || this == RATE_MODEL;
    }
  }

  /** One provider, with what it says of itself. */
  public record Listing(Kind kind, String name, String description, int version, Object provider) {
    /** The extractors' library does not know the models', so their providers share no type. */
    private static Listing of(Kind kind, Object provider) {
      if (provider instanceof ExtractorProvider<?> own) {
        return new Listing(kind, own.name(), own.description(), own.version(), provider);
      }
      Provider own = (Provider) provider;
      return new Listing(kind, own.name(), own.description(), own.version(), provider);
    }

    private boolean clashesWith(Listing other) {
      return name.equals(other.name)
          && (kind == other.kind || (kind.hasSettings() && other.kind.hasSettings()));
    }

    private boolean reserved() {
      return kind == Kind.BALANCER
          ? name.equals(Values.AUTO)
          : (kind.hasSettings() || kind == Kind.TRANSFORM) && RESERVED.contains(name);
    }
  }

  private final List<Listing> listings = new ArrayList<>();
  private final List<Path> jars;

  private Catalog(Stream<Listing> all, List<Path> jars) {
    this.jars = jars;
    all.forEach(this::add);
  }

  private void add(Listing listing) {
    if (!NAME.matcher(listing.name()).matches()
        || listing.reserved()
        || listings.stream().anyMatch(listing::clashesWith)) {
      throw new InputException(
          "A plug-in is called '"
              + listing.name()
              + "', which is taken or is not lower-case letters, digits and hyphens. Rename it.");
    }
    listings.add(listing);
  }

  private static Stream<Listing> services(ClassLoader loader) {
    return Arrays.stream(Kind.values())
        .flatMap(
            kind ->
                ServiceLoader.load(kind.service, loader).stream()
                    .map(found -> Listing.of(kind, found.get())));
  }

  /** Those on the class path. */
  public static Catalog builtIn() {
    return new Catalog(services(Catalog.class.getClassLoader()), List.of());
  }

  /**
   * Those on the class path and those in a folder's jars, whose code runs with the user's rights.
   */
  public static Catalog withPlugins(Path folder) {
    try {
      List<Path> jars = PluginCode.jarsIn(folder);
      return new Catalog(services(PluginCode.loader(jars)), jars);
    } catch (IOException | ServiceConfigurationError | LinkageError e) {
      throw new InputException(
          "A plug-in in "
              + folder
              + " cannot be loaded ("
              + e.getMessage()
              + "). Build it again for Java 17 and this Retigraph.",
          e);
    }
  }

  /**
   * These and one more. It takes a class and not an object, so that the code alone says what the
   * stage does, and cached results can follow the code.
   */
  public Catalog with(Class<?> plugin) {
    List<Kind> kinds =
        Arrays.stream(Kind.values()).filter(kind -> kind.service.isAssignableFrom(plugin)).toList();
    if (kinds.isEmpty()) {
      throw new InputException(
          plugin.getName()
              + " is no stage. Let it implement one of "
              + Arrays.stream(Kind.values()).map(kind -> kind.service.getSimpleName()).toList()
              + ".");
    }
    try {
      Object provider = plugin.getConstructor().newInstance();
      return new Catalog(
          Stream.concat(listings.stream(), kinds.stream().map(kind -> Listing.of(kind, provider))),
          jars);
    } catch (ReflectiveOperationException e) {
      throw new InputException(
          plugin.getName()
              + " cannot be created ("
              + Objects.requireNonNullElse(e.getCause(), e)
              + "). Make it public, with a public constructor that takes no arguments.",
          e);
    }
  }

  /** The folder that was given to {@link #withPlugins}, if any. */
  public Optional<Path> pluginFolder() {
    return jars.stream().findFirst().map(jar -> jar.toAbsolutePath().resolveSibling(""));
  }

  public List<Listing> all(Kind kind) {
    return listings.stream().filter(listing -> listing.kind() == kind).toList();
  }

  private Listing find(Kind kind, String name) {
    // Users give both kinds of model in one option, so a name may be of either.
    List<Listing> known =
        listings.stream().filter(own -> own.kind().word.equals(kind.word)).toList();
    return known.stream()
        .filter(listing -> listing.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> Spelling.unknown(kind.word, name, known.stream().map(Listing::name).toList()));
  }

  public ExtractorProvider<?> extractor(String name) {
    return (ExtractorProvider<?>) find(Kind.EXTRACTOR, name).provider();
  }

  public ModelProvider<?> model(String name) {
    return (ModelProvider<?>) find(Kind.MODEL, name).provider();
  }

  /** A model's default settings, under their prefix. */
  public Group modelSettings(String name) {
    return new Group(model(name).group(), model(name).defaults());
  }

  TransformProvider transform(String name) {
    return (TransformProvider) find(Kind.TRANSFORM, name).provider();
  }

  /** The stage that a setting of some type names, in any letter case; empty for other types. */
  Optional<Object> stage(Class<?> type, String text) {
    if (type == TargetSpec.class) {
      return Optional.of(
          TargetSpec.parse(text, name -> (Grouping) stage(Grouping.class, name).orElseThrow()));
    }
    return Arrays.stream(Kind.values())
        .filter(kind -> kind.service == type)
        .findFirst()
        .map(kind -> find(kind, text.toLowerCase(Locale.ROOT)).provider());
  }

  /** Refuses a stage that was put into a settings record without being listed here. */
  void requireListed(Provider stage) {
    if (listings.stream().noneMatch(listing -> listing.provider().equals(stage))) {
      throw new InputException(
          "The stage '"
              + stage.name()
              + "' is not registered. Give its class to Workspace.withPlugin, and choose it by"
              + " name.");
    }
  }

  /** Stands for a provider's name, version and code in cache keys. */
  String fingerprint(Kind kind, String name, Function<Path, String> checksum) {
    Listing listing = find(kind, name);
    return name
        + " "
        + listing.version()
        + " "
        + PluginCode.fingerprint(listing.provider().getClass(), jars, checksum);
  }
}
