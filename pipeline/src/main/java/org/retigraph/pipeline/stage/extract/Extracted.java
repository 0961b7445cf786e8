package org.retigraph.pipeline.stage.extract;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.retigraph.extractors.Chunk;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.RunLog;

/**
 * Features that an extractor makes from a movie. Each chunk of frames is cached on its own, so an
 * interrupted extraction goes on from where it was.
 *
 * @param fingerprint stands for the movie, the extractor and their settings
 */
public record Extracted(
    FeatureInfo info, Extraction extraction, String fingerprint, Resources resources)
    implements FeatureSource {
  /** A chunk's vectors, as the cache holds them. */
  public record Piece(List<FeatureVector> vectors) {}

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
        info, extraction, new Digest().add(fingerprint, Boolean.toString(loop)).hex(), resources);
  }

  @Override
  public FeatureBlock load() {
    Memory.require(
        (long) Float.BYTES * info.count() * info.layout().size(),
        "The features of '" + info.name() + "'");
    FeatureVector[] all = new FeatureVector[info.count()];
    stream(
        (chunk, vectors) ->
            System.arraycopy(
                vectors.toArray(FeatureVector[]::new),
                0,
                all,
                chunk.first() - info.firstFrame(),
                chunk.length()));
    return new FeatureBlock(info, List.of(all));
  }

  /** Keeps no chunk in memory. */
  @Override
  public void stream(BiConsumer<Chunk, List<FeatureVector>> receiver) {
    RunLog log = resources.log();
    AtomicLong blanks = new AtomicLong();
    BiConsumer<Chunk, List<FeatureVector>> counting =
        receiver.andThen(
            (chunk, vectors) ->
                blanks.addAndGet(vectors.stream().filter(FeatureVector::blank).count()));
    List<Chunk> missing = new ArrayList<>();
    for (Chunk chunk : extraction.chunks()) {
      resources
          .cache()
          .find(key(chunk), log)
          .ifPresentOrElse(
              piece -> counting.accept(chunk, piece.vectors()), () -> missing.add(chunk));
    }
    extract(missing, counting);
    if (blanks.get() > 0) {
      log.note(
          info.name()
              + " found nothing to describe in "
              + blanks
              + " of "
              + info.count()
              + " frames; their vectors are all zero.");
    }
  }

  /** Extracts some of the extraction's chunks, in its order, into the cache and to the receiver. */
  public void extract(List<Chunk> chunks, BiConsumer<Chunk, List<FeatureVector>> receiver) {
    Progress.Task task =
        resources
            .progress()
            .start("Extracting " + info.name(), chunks.stream().mapToLong(Chunk::length).sum());
    extraction.run(
        chunks,
        resources.threads(),
        new Extraction.Sink() {
          @Override
          public void accept(Chunk chunk, List<FeatureVector> vectors) {
            resources.cache().keep(key(chunk), new Piece(vectors), resources.log());
            receiver.accept(chunk, vectors);
          }

          @Override
          public void described() {
            task.advance(1);
          }
        });
  }

  public Cache.Key<Piece> key(Chunk chunk) {
    return new Cache.Key<>(
        "chunks of features",
        Piece.class,
        new Digest().add("features", fingerprint).add(chunk.first()).add(chunk.length()).hex());
  }
}
