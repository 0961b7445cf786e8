package org.retigraph.pipeline.experiment;

import java.nio.file.Path;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Overwrite;

/**
 * Where and with what experiments run.
 *
 * @param downloads the folder that {@code retigraph fetch} fills
 */
public record Workspace(
    Catalog catalog,
    int threads,
    Cache cache,
    Path downloads,
    Progress progress,
    Cluster cluster,
    Overwrite overwrite) {
  public Workspace {
    if (threads < 1 || threads > 4096) {
      throw new InputException("--threads must be from 1 to 4096, not " + threads + ".");
    }
  }

  /** All cores, the user's cache folder, no plug-ins and no progress messages. */
  public static Workspace standard() {
    return new Workspace(
        Catalog.builtIn(),
        Runtime.getRuntime().availableProcessors(),
        Cache.in(Cache.standardFolder()),
        downloadsIn(Cache.standardFolder()),
        Progress.SILENT,
        Cluster.NONE,
        Overwrite.UNCHANGED);
  }

  public static Path downloadsIn(Path cacheFolder) {
    return cacheFolder.resolve("downloads").toAbsolutePath();
  }

  public Workspace withCache(Cache other) {
    return new Workspace(catalog, threads, other, downloads, progress, cluster, overwrite);
  }

  /** With one more stage that can be asked for by name; see {@link Catalog#with}. */
  public Workspace withPlugin(Class<?> stage) {
    return new Workspace(
        catalog.with(stage), threads, cache, downloads, progress, cluster, overwrite);
  }

  public Workspace withThreads(int count) {
    return new Workspace(catalog, count, cache, downloads, progress, cluster, overwrite);
  }

  /** The resources for one run, with an empty log. */
  public Resources resources() {
    return new Resources(threads, cache.forRun(), progress, new RunLog());
  }
}
