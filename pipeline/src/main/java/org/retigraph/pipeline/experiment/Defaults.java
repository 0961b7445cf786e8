package org.retigraph.pipeline.experiment;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.retigraph.model.plugin.ModelProvider;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/** The defaults that follow the target and the models, which state them. */
final class Defaults {
  static final String EXTRACTOR = "extractor";

  private Defaults() {}

  /** The value of each key that follows the design and that the user has not chosen. */
  static Map<String, String> of(Design design, Set<String> chosen, Catalog catalog) {
    Map<String, String> wanted = new HashMap<>(design.target().grouping().defaults());
    String usual = wanted.computeIfAbsent("model", key -> Design.DEFAULT.model().toString());
    List<String> names = chosen.contains("model") ? design.models() : Names.parse(usual).list();
    List<ModelProvider<?>> models = names.stream().<ModelProvider<?>>map(catalog::model).toList();
    List<String> extractors = extractors(models.stream());
    // Models that want different features each get their own, unless the user names one for all.
    if (extractors.size() == 1 || !chosen.contains(EXTRACTOR)) {
      models.forEach(model -> wanted.putAll(model.featureDefaults()));
    }
    wanted.put(EXTRACTOR, extractors.size() == 1 ? extractors.get(0) : Values.AUTO);
    wanted.keySet().removeAll(chosen);
    return wanted;
  }

  /** The different extractors that some models want, with the usual one first. */
  static List<String> extractors(Stream<ModelProvider<?>> models) {
    String usual = Design.DEFAULT.extractor().toString();
    List<String> wanted =
        models
            .map(model -> model.featureDefaults().getOrDefault(EXTRACTOR, usual))
            .distinct()
            .sorted(Comparator.comparing(name -> !name.equals(usual)))
            .toList();
    return wanted.isEmpty() ? List.of(usual) : wanted;
  }
}
