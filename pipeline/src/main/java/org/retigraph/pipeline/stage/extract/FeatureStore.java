package org.retigraph.pipeline.stage.extract;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.retigraph.extractors.Chunk;
import org.retigraph.model.data.ScratchFile;
import org.retigraph.pipeline.util.io.DiskSpace;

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

  /** Some frames of one source. */
  private record Work(FeatureSource source, List<Chunk> wanted) {}

  /** Extracts sets together, so that they can share the decoding of their movies. */
  public List<FeatureMatrix> extract(List<FeatureSet> sets) {
    work(sets).stream()
        // Whoever reads the most of each frame goes first, and leaves the others their copies.
        .sorted(Comparator.comparingInt(work -> -work.source.pixelsSeen()))
        .forEach(work -> block(work.source, work.wanted));
    return sets.stream().map(this::matrix).toList();
  }

  private static List<Work> work(List<FeatureSet> sets) {
    return sets.stream()
        .flatMap(set -> set.stimuli().stream())
        .flatMap(own -> own.joined().stream().map(one -> new Work(one, own.chunks(one))))
        .toList();
  }

  /** Refuses sets that cannot fit on the disks, beside what has been counted for those already. */
  public static void requireRoom(List<FeatureSet> sets, DiskSpace disks) {
    Set<Address> counted = new HashSet<>();
    for (Work work : work(sets)) {
      FeatureSource source = work.source;
      long frames =
          work.wanted.stream()
              .filter(chunk -> counted.add(new Address(source.fingerprint(), chunk)))
              .filter(chunk -> !source.isCached(chunk))
              .mapToLong(Chunk::length)
              .sum();
      disks.require(
          source.cacheFolder().orElseGet(() -> Path.of(System.getProperty("java.io.tmpdir"))),
          frames * source.info().layout().size() * Float.BYTES,
          source.cacheFolder().isPresent()
              ? "Or make room with 'retigraph cache --clear', or give --cache another disk."
              : "Or name a folder on another disk in the variable TMPDIR.");
    }
  }

  /** The vectors of sets that have been extracted. */
  public List<FeatureMatrix> get(List<FeatureSet> sets) {
    return sets.stream().map(set -> Objects.requireNonNull(matrices.get(Request.of(set)))).toList();
  }

  /** A set's vectors, which are extracted or read the first time that they are asked for. */
  public FeatureMatrix extract(FeatureSet set) {
    return extract(List.of(set)).get(0);
  }

  private FeatureMatrix matrix(FeatureSet set) {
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
