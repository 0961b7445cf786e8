package org.retigraph.pipeline.stage.extract;

import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.retigraph.extractors.Chunk;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.RunLog;

/**
 * Features that an extractor makes from a movie. Each chunk of frames is cached on its own, so an
 * interrupted extraction goes on from where it was.
 *
 * @param fingerprint stands for the movie, the extractor and their settings
 * @param cachedAs what its chunks are called when a run says that it reused them
 */
public record Extracted(
    FeatureInfo info,
    Extraction extraction,
    String fingerprint,
    Resources resources,
    String cachedAs)
    implements FeatureSource {

  public static Extracted of(
      String name,
      Movie movie,
      Extractor extractor,
      boolean loop,
      String fingerprint,
      Resources resources) {
    Extraction extraction = new Extraction(movie, extractor, loop);
    FeatureInfo info =
        new FeatureInfo(
            name,
            movie.frameCount(),
            extraction.firstFrame(),
            extractor.window(),
            extractor.layout(),
            Optional.of(movie.size()));
    return new Extracted(
        info,
        extraction,
        new Digest().add(fingerprint, Boolean.toString(loop)).hex(),
        resources,
        "chunks of features");
  }

  public Extracted cachedAs(String other) {
    return new Extracted(info, extraction, fingerprint, resources, other);
  }

  @Override
  public List<Chunk> chunks() {
    return extraction.chunks();
  }

  @Override
  public int pixelsSeen() {
    return extraction.seenSize().pixels();
  }

  @Override
  public Optional<Path> cacheFolder() {
    return resources.cache().folder();
  }

  @Override
  public boolean isCached(Chunk chunk) {
    return resources.cache().holds(key(chunk));
  }

  @Override
  public void stream(List<Chunk> wanted, Consumer<FeatureChunk> receiver) {
    RunLog log = resources.log();
    AtomicLong blanks = new AtomicLong();
    Consumer<FeatureChunk> counting =
        receiver.andThen(chunk -> blanks.addAndGet(chunk.annotations().blank().size()));
    List<Chunk> missing = new ArrayList<>();
    for (Chunk chunk : wanted) {
      resources
          .cache()
          .findWithValues(key(chunk), log)
          .ifPresentOrElse(
              entry -> counting.accept(new FeatureChunk(chunk, entry.values(), entry.result())),
              () -> missing.add(chunk));
    }
    extract(missing, counting);
    if (blanks.get() > 0) {
      log.note(
          info.name()
              + " found nothing to describe in "
              + blanks
              + " of "
              + wanted.stream().mapToLong(Chunk::length).sum()
              + " frames; their vectors are all zero.");
    }
  }

  /** Extracts some of the extraction's chunks, in its order, into the cache and to the receiver. */
  public void extract(List<Chunk> chunks, Consumer<FeatureChunk> receiver) {
    Progress.Task task =
        resources
            .progress()
            .start("Extracting " + info.name(), chunks.stream().mapToLong(Chunk::length).sum());
    extraction.run(
        chunks,
        resources.threads(),
        new Extraction.Sink() {
          private final Map<Chunk, Double> costs = new ConcurrentHashMap<>();

          @Override
          public void took(Chunk chunk, double seconds) {
            costs.put(chunk, seconds);
          }

          @Override
          public void accept(Chunk chunk, List<FeatureVector> vectors) {
            FeatureChunk made =
                FeatureChunk.of(chunk, vectors, Optional.ofNullable(costs.remove(chunk)));
            FloatBuffer values =
                resources
                    .cache()
                    .keepWithValues(key(chunk), made.annotations(), made.values(), resources.log());
            receiver.accept(new FeatureChunk(chunk, values, made.annotations()));
          }

          @Override
          public void described() {
            task.advance(1);
          }
        });
  }

  Cache.Key<FeatureChunk.Annotations> key(Chunk chunk) {
    return new Cache.Key<>(
        cachedAs,
        FeatureChunk.Annotations.class,
        new Digest()
            .add("mapped features", fingerprint)
            .add(chunk.first())
            .add(chunk.length())
            .hex());
  }
}
