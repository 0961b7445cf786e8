package org.retigraph.pipeline.stage.extract;

import java.util.List;
import java.util.function.BiConsumer;
import org.retigraph.extractors.Chunk;
import org.retigraph.extractors.FeatureVector;

/**
 * Features that can be described at once, and loaded or extracted when all else has been checked.
 */
public interface FeatureSource {
  FeatureInfo info();

  /** Sources with the same fingerprint give the same vectors. */
  String fingerprint();

  FeatureBlock load();

  /** Hands over all vectors in chunks, in any order and from any thread. */
  default void stream(BiConsumer<Chunk, List<FeatureVector>> receiver) {
    receiver.accept(new Chunk(info().firstFrame(), info().count()), load().vectors());
  }
}
