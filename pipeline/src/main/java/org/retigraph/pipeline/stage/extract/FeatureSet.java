package org.retigraph.pipeline.stage.extract;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.extractors.Chunk;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.util.Digest;

/**
 * One entry of {@code --extractor}, or one features file, before anything is extracted.
 *
 * @param recipe how its vectors are made from a movie
 * @param stimuli its sources for each stimulus of the recording
 */
public record FeatureSet(Recipe recipe, List<Sources> stimuli) {
  /**
   * One stimulus's features.
   *
   * @param joined the sources whose vectors stand side by side, as in {@code pixels+dog}
   * @param needed the frames whose vectors will be read
   */
  public record Sources(List<FeatureSource> joined, BitSet needed) {
    /** A source's chunks, cut down to the frames that are needed. */
    public List<Chunk> chunks(FeatureSource source) {
      List<Chunk> chunks = new ArrayList<>();
      for (Chunk chunk : source.chunks()) {
        for (Replays.Span run :
            Replays.Span.of(needed.get(chunk.first(), chunk.first() + chunk.length()))) {
          chunks.add(new Chunk(chunk.first() + run.from(), run.to() - run.from()));
        }
      }
      return chunks;
    }
  }

  public FeatureSet {
    stimuli = List.copyOf(stimuli);
  }

  /** The same features of several stimuli, in turn. */
  public static FeatureSet ofAll(List<FeatureSet> each) {
    return new FeatureSet(
        each.get(0).recipe, each.stream().flatMap(set -> set.stimuli.stream()).toList());
  }

  /** What a stimulus's features file says of itself, if it has one. */
  public Optional<FeatureDescription> description(int stimulus) {
    return stimuli.get(stimulus).joined().get(0).description();
  }

  /** What each joined source's vectors are. Frames are counted in the first stimulus. */
  public List<FeatureInfo> parts() {
    return stimuli.get(0).joined().stream().map(FeatureSource::info).toList();
  }

  public String name() {
    return parts().stream().map(FeatureInfo::name).collect(Collectors.joining("+"));
  }

  /** Stands for the values in cache keys, whichever of them are needed. */
  public String fingerprint() {
    Digest digest = new Digest();
    for (Sources sources : stimuli) {
      digest.add(sources.joined().size());
      sources.joined().forEach(source -> digest.add(source.fingerprint()));
    }
    return digest.hex();
  }

  /** One piece of an extractor's work. */
  public record Job(Extracted source, Chunk chunk) {
    public Cache.Key<?> key() {
      return source.key(chunk);
    }
  }

  /** All that extractors have to do for it, in the same order on every machine. */
  public Stream<Job> jobs() {
    return stimuli.stream()
        .flatMap(
            sources ->
                sources.joined().stream()
                    .filter(Extracted.class::isInstance)
                    .map(Extracted.class::cast)
                    .flatMap(
                        source ->
                            sources.chunks(source).stream().map(chunk -> new Job(source, chunk))));
  }
}
