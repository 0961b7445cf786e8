package org.retigraph.pipeline.experiment;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.InputException;
import org.retigraph.model.TrainerProvider;
import org.retigraph.model.transform.Transform;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.model.transform.TransformProvider;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.settings.Names;

/** The extractors, models and transforms that can be asked for by name. */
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
          "none",
          "clock",
          "majority",
          "ceiling");

  private final Map<String, ExtractorProvider<?>> extractors = new LinkedHashMap<>();
  private final Map<String, TrainerProvider<?>> models = new LinkedHashMap<>();
  private final Map<String, TransformProvider> transforms = new LinkedHashMap<>();
  private final List<Path> plugins;

  private Catalog(ClassLoader loader, List<Path> plugins) {
    this.plugins = plugins;
    Set<String> taken = new HashSet<>(RESERVED);
    ServiceLoader.load(ExtractorProvider.class, loader)
        .forEach(provider -> extractors.put(claim(provider.name(), taken), provider));
    ServiceLoader.load(TrainerProvider.class, loader)
        .forEach(provider -> models.put(claim(provider.name(), taken), provider));
    Set<String> transformNames = new HashSet<>(RESERVED);
    ServiceLoader.load(TransformProvider.class, loader)
        .forEach(provider -> transforms.put(claim(provider.name(), transformNames), provider));
  }

  /** Those on the class path. */
  public static Catalog builtIn() {
    return new Catalog(Catalog.class.getClassLoader(), List.of());
  }

  /**
   * Those on the class path and those in a folder's jars, whose code runs with the user's rights.
   */
  public static Catalog withPlugins(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new InputException(
          folder + " is not a folder. Give --plugins the folder that holds the jars.");
    }
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> jars =
          files
              .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
              .sorted()
              .toList();
      if (jars.isEmpty()) {
        throw new InputException(folder + " holds no .jar file. Put the plug-in's jar there.");
      }
      List<URL> urls = new ArrayList<>();
      for (Path jar : jars) {
        // The class loader would pass over a broken jar in silence.
        new ZipFile(jar.toFile()).close();
        urls.add(jar.toUri().toURL());
      }
      return new Catalog(
          new URLClassLoader(urls.toArray(URL[]::new), Catalog.class.getClassLoader()), jars);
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

  private static String claim(String name, Set<String> taken) {
    if (!NAME.matcher(name).matches() || !taken.add(name)) {
      throw new InputException(
          "A plug-in is called '"
              + name
              + "', which is taken or is not lower-case letters, digits and hyphens. Rename it.");
    }
    return name;
  }

  /** The folder that was given to {@link #withPlugins}, if any. */
  public Optional<Path> pluginFolder() {
    return plugins.stream().findFirst().map(jar -> jar.toAbsolutePath().resolveSibling(""));
  }

  public List<ExtractorProvider<?>> extractors() {
    return List.copyOf(extractors.values());
  }

  public List<TrainerProvider<?>> models() {
    return List.copyOf(models.values());
  }

  public List<TransformProvider> transforms() {
    return List.copyOf(transforms.values());
  }

  public ExtractorProvider<?> extractor(String name) {
    return find("extractor", name, extractors);
  }

  public TrainerProvider<?> model(String name) {
    return find("model", name, models);
  }

  /** The chain for names such as {@code stride:2,standardise}; {@code none} adds nothing. */
  public TransformChain chain(Names names) {
    return new TransformChain(
        names.list().stream().filter(name -> !name.equals("none")).map(this::transform).toList());
  }

  private Transform transform(String text) {
    String[] parts = text.split(":", 2);
    TransformProvider provider = find("transform", parts[0], transforms);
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

  /** Stands for plug-ins' code in cache keys, so that a rebuilt one never meets its old results. */
  String fingerprint(Stream<?> users, RunLog log) {
    boolean builtIn =
        users.allMatch(
            user ->
                Objects.equals(user.getClass().getClassLoader(), Catalog.class.getClassLoader()));
    return builtIn ? "" : plugins.stream().map(log::checksum).collect(Collectors.joining());
  }

  private static <T> T find(String kind, String name, Map<String, T> known) {
    return Optional.ofNullable(known.get(name))
        .orElseThrow(() -> Spelling.unknown(kind, name, known.keySet()));
  }
}
