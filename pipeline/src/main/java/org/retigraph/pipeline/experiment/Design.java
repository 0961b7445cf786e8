package org.retigraph.pipeline.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.transform.Transform;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.model.transform.TransformProvider;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.split.BlockedProtocol;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/** What an experiment compares, and how. */
public record Design(
    Names extractor,
    Names transform,
    TargetSpec target,
    Names model,
    Protocol protocol,
    long seed) {
  static final Design DEFAULT =
      new Design(
          Names.parse("dog"),
          Names.parse("standardise"),
          TargetSpec.ANY,
          Names.parse("bglr"),
          new BlockedProtocol(),
          0);

  public Design {
    if (Stream.of(extractor, model)
        .anyMatch(names -> new HashSet<>(names.list()).size() < names.list().size())) {
      throw new IllegalArgumentException("an extractor or a model is named twice");
    }
  }

  /** Whether each model has its own default features, as when rate models are set beside others. */
  boolean featuresByModel() {
    return extractor.list().equals(List.of(Values.AUTO));
  }

  static String defaultExtractor(boolean rateModel) {
    return rateModel ? "pixels" : DEFAULT.extractor.toString();
  }

  /** The feature sets to compare, each as the extractors that are joined in it. */
  public List<List<String>> featureSets() {
    if (featuresByModel()) {
      return List.of(List.of(defaultExtractor(false)), List.of(defaultExtractor(true)));
    }
    return extractor.list().stream()
        .map(set -> Arrays.stream(set.split("\\+", -1)).map(String::strip).toList())
        .toList();
  }

  /**
   * The design as a rate model takes it. Such a model standardises its own inputs once it has
   * binned them, so a last {@code standardise} is left out, and the layout still holds.
   */
  Design forRates() {
    List<String> steps = new ArrayList<>(transformTexts().toList());
    while (!steps.isEmpty() && steps.get(steps.size() - 1).equals("standardise")) {
      steps.remove(steps.size() - 1);
    }
    return new Design(
        extractor,
        new Names(steps.isEmpty() ? List.of("none") : steps),
        target,
        model,
        protocol,
        seed);
  }

  /** Each transform as it was written, such as {@code stride:2}; {@code none} adds nothing. */
  private Stream<String> transformTexts() {
    return transform.list().stream().filter(text -> !text.equals("none"));
  }

  Stream<String> transformNames() {
    return transformTexts().map(text -> text.split(":", 2)[0]);
  }

  TransformChain transforms(Catalog catalog) {
    return new TransformChain(transformTexts().map(text -> create(text, catalog)).toList());
  }

  private static Transform create(String text, Catalog catalog) {
    String[] parts = text.split(":", 2);
    TransformProvider provider = catalog.transform(parts[0]);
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
}
