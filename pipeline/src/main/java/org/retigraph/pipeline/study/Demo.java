package org.retigraph.pipeline.study;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.util.Release;
import org.retigraph.pipeline.util.io.Folders;

/**
 * Both questions on one recording, from the same fits of {@code anchor}.
 *
 * @param firing whether any cell fired, by {@code bglr} and {@code anchor}
 * @param atlas each cell's firing rate, by {@code anchor}
 */
public record Demo(Results firing, Results atlas) {

  /** The folder of the atlas, inside that of the first question. */
  public static final String ATLAS = "atlas";

  /** The simulated recording that comes with Retigraph. */
  public static ExperimentFile recording() {
    return ExperimentFile.read(Release.assets().resolve("demo/experiment.yaml"));
  }

  /** Writes the first question's results, whose report holds the atlas too. */
  public static Demo into(Path folder, Experiment recording) throws IOException {
    Workspace workspace = recording.workspace();
    if (workspace.cache().folder().isPresent()) {
      return throughCache(folder, recording);
    }
    Path scratch = Files.createTempDirectory("retigraph-demo");
    try {
      return throughCache(
          folder,
          new Experiment(
              workspace.withCache(Cache.in(scratch)),
              recording.settings(),
              recording.chosen(),
              recording.stimuli()));
    } finally {
      Folders.delete(scratch);
    }
  }

  /** The two runs have the same folds, so the second finds its fits in the cache. */
  private static Demo throughCache(Path folder, Experiment recording) {
    AtomicReference<Results> atlas = new AtomicReference<>();
    Results firing =
        Run.into(
                folder,
                recording.with("model", "bglr,anchor"),
                partial -> {
                  Pipeline.Explained rates =
                      Run.into(
                          partial.resolve(ATLAS),
                          recording.with("target", "rates"),
                          unused -> Optional.empty());
                  atlas.set(rates.results());
                  return Optional.of(CellResults.of(rates));
                })
            .results();
    return new Demo(firing, Objects.requireNonNull(atlas.get()));
  }
}
