package org.retigraph.pipeline.experiment;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.util.settings.Names;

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
          Protocol.BLOCKED,
          0);

  public Design {
    if (Stream.of(extractor, model)
        .anyMatch(names -> new HashSet<>(names.list()).size() < names.list().size())) {
      throw new IllegalArgumentException("an extractor or a model is named twice");
    }
  }

  /** The feature sets to compare, each as the extractors that are joined in it. */
  public List<List<String>> featureSets() {
    return extractor.list().stream()
        .map(set -> Arrays.stream(set.split("\\+", -1)).map(String::strip).toList())
        .toList();
  }
}
