package org.retigraph.spark;

import java.util.List;
import java.util.stream.Collectors;
import org.retigraph.extractors.Chunk;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.run.Stimulus;
import org.retigraph.pipeline.stage.extract.Extracted;

/** The chunks of a stimulus, extractor after extractor, each in the order that reading allows. */
record ChunkWork(List<Unit> units) implements Work {
  /** One chunk of one extractor's features. */
  record Unit(Extracted source, Chunk chunk) {}

  static ChunkWork of(Stimulus stimulus) {
    return new ChunkWork(
        stimulus.extracted().stream()
            .flatMap(
                source ->
                    source.extraction().chunks().stream().map(chunk -> new Unit(source, chunk)))
            .toList());
  }

  @Override
  public int count() {
    return units.size();
  }

  @Override
  public Cache.Key<?> key(int position) {
    Unit unit = units.get(position);
    return unit.source().key(unit.chunk());
  }

  /** Each extractor reads the movie once for all its chunks. */
  @Override
  public void run(List<Integer> positions) {
    positions.stream()
        .map(units::get)
        .collect(Collectors.groupingBy(unit -> unit.source().fingerprint()))
        .values()
        .forEach(
            own ->
                own.get(0)
                    .source()
                    .extract(own.stream().map(Unit::chunk).toList(), (chunk, vectors) -> {}));
  }
}
