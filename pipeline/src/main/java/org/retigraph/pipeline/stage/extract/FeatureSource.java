package org.retigraph.pipeline.stage.extract;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.retigraph.extractors.Chunk;

/** Features that can be described at once, and read or extracted when all else has been checked. */
public interface FeatureSource {
  FeatureInfo info();

  /** Sources with the same fingerprint give the same vectors. */
  String fingerprint();

  /** All frames that have a vector, in pieces of work and in the order that reading allows. */
  List<Chunk> chunks();

  /**
   * Hands over the vectors of some chunks, in any order and from any thread, and keeps none.
   *
   * @param wanted some of {@link #chunks()} or parts of them, in that order
   */
  void stream(List<Chunk> wanted, Consumer<FeatureChunk> receiver);

  /** The pixels of each frame that are read for it; 0 for ready features. */
  default int pixelsSeen() {
    return 0;
  }

  /** Where its vectors are kept; if nowhere, they go to a temporary file. */
  default Optional<Path> cacheFolder() {
    return Optional.empty();
  }

  default boolean isCached(Chunk chunk) {
    return false;
  }

  /** What a features file says of itself and of its movie. */
  default Optional<FeatureDescription> description() {
    return Optional.empty();
  }
}
