package org.retigraph.spark;

import java.util.List;
import java.util.stream.Collectors;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.run.open.OpenRecording;
import org.retigraph.pipeline.stage.extract.FeatureSet;

/** The chunks of a recording, extractor after extractor, each in the order that reading allows. */
record ChunkWork(List<FeatureSet.Job> units) implements Work {
  static ChunkWork of(OpenRecording recording) {
    return new ChunkWork(recording.featureSets().stream().flatMap(FeatureSet::jobs).toList());
  }

  @Override
  public int count() {
    return units.size();
  }

  @Override
  public Cache.Key<?> key(int position) {
    return units.get(position).key();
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
                    .extract(own.stream().map(FeatureSet.Job::chunk).toList(), chunk -> {}));
  }
}
