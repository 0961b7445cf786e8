package org.retigraph.pipeline.stage.extract;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.retigraph.extractors.Chunk;
import org.retigraph.model.data.ScratchFile;

/**
 * The stage that extracts. It puts features on disk, each chunk once however many experiments use
 * it: in the cache, or in a temporary file if the cache does not hold them. For one thread.
 */
public final class FeatureStore {
  private record Address(String source, Chunk chunk) {}

  private record Request(String set, String name, List<BitSet> needed) {
    static Request of(FeatureSet set) {
      return new Request(
          set.fingerprint(),
          set.name(),
          set.stimuli().stream().map(FeatureSet.Sources::needed).toList());
    }
  }

  private final Map<Address, FeatureChunk> chunks = new ConcurrentHashMap<>();
  private final Map<Request, FeatureMatrix> matrices = new HashMap<>();

  public List<FeatureMatrix> extract(List<FeatureSet> sets) {
    return sets.stream().map(this::extract).toList();
  }

  /** The vectors of sets that have been extracted. */
  public List<FeatureMatrix> get(List<FeatureSet> sets) {
    return sets.stream().map(set -> Objects.requireNonNull(matrices.get(Request.of(set)))).toList();
  }

  /** A set's vectors, which are extracted or read the first time that they are asked for. */
  public FeatureMatrix extract(FeatureSet set) {
    return matrices.computeIfAbsent(
        Request.of(set),
        request -> new FeatureMatrix(set, set.stimuli().stream().map(this::blocks).toList()));
  }

  private List<FeatureBlock> blocks(FeatureSet.Sources sources) {
    return sources.joined().stream().map(source -> block(source, sources.chunks(source))).toList();
  }

  private FeatureBlock block(FeatureSource source, List<Chunk> wanted) {
    Function<Chunk, Address> address = chunk -> new Address(source.fingerprint(), chunk);
    List<Chunk> missing =
        wanted.stream().filter(chunk -> !chunks.containsKey(address.apply(chunk))).toList();
    if (!missing.isEmpty()) {
      try (ScratchFile scratch = new ScratchFile()) {
        source.stream(
            missing, chunk -> chunks.put(address.apply(chunk.frames()), onDisk(chunk, scratch)));
      }
    }
    return new FeatureBlock(source.info(), wanted.stream().map(address).map(chunks::get).toList());
  }

  private static FeatureChunk onDisk(FeatureChunk chunk, ScratchFile scratch) {
    return chunk.values().isDirect()
        ? chunk
        : new FeatureChunk(chunk.frames(), scratch.append(chunk.values()), chunk.annotations());
  }
}
