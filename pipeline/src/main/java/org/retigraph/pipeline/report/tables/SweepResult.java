package org.retigraph.pipeline.report.tables;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.retigraph.pipeline.run.Results;

/** One experiment's results, with the values of a sweep's varied keys; none for a single run. */
public record SweepResult(Results results, Map<String, String> varied) {

  /** One for each scored stimulus of each result. */
  public static List<SweepResult> byStimulus(List<SweepResult> all) {
    return all.stream()
        .flatMap(
            result ->
                result.results.byStimulus().stream()
                    .map(one -> new SweepResult(one, result.varied)))
        .toList();
  }

  /** The varied values, but for those that a result's own target, features and model show. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>(varied);
    settings.keySet().removeAll(List.of("target", "features", "extractor", "model"));
    return settings;
  }
}
