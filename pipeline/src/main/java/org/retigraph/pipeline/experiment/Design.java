package org.retigraph.pipeline.experiment;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.retigraph.model.plugin.ModelProvider;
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
  /** As the transform, none; as the model, for work that trains nothing. */
  public static final String NONE = "none";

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

  /** The models to train, which may be none. */
  public List<String> models() {
    return model.list().equals(List.of(NONE)) ? List.of() : model.list();
  }

  /** Whether each model has its own default features, as when they want different ones. */
  boolean featuresByModel() {
    return extractor.list().equals(List.of(Values.AUTO));
  }

  /** The transforms that come before a model. */
  Names transformsOf(ModelProvider<?> provider) {
    if (!provider.standardises()) {
      return transform;
    }
    List<String> steps = new ArrayList<>(steps(transform).toList());
    while (!steps.isEmpty() && steps.get(steps.size() - 1).equals("standardise")) {
      steps.remove(steps.size() - 1);
    }
    return new Names(steps.isEmpty() ? List.of(NONE) : steps);
  }

  /** Each transform as it was written, such as {@code stride:2}. */
  static Stream<String> steps(Names transforms) {
    return transforms.list().stream().filter(text -> !text.equals(NONE));
  }
}
