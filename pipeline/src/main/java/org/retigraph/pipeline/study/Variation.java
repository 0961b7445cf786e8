package org.retigraph.pipeline.study;

import java.nio.file.Path;
import java.util.List;
import org.retigraph.extractors.InputException;

/**
 * The values that a sweep gives one key.
 *
 * @param base the folder that relative paths among them start from
 */
public record Variation(String key, List<String> values, Path base) {
  public Variation {
    values = values.stream().distinct().toList();
    if (values.isEmpty()) {
      throw new InputException("'" + key + "' is varied over no values. List some.");
    }
  }
}
