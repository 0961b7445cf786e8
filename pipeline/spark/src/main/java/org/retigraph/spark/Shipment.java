package org.retigraph.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Catalog;
import org.retigraph.pipeline.experiment.Cluster;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.io.Overwrite;

/**
 * What all tasks of one Spark job share: experiments as text, from which any machine that shares
 * the file system can rebuild them, and the stage of them to do.
 *
 * @param witness a file that the driver makes in the cache's folder for as long as the job runs
 * @param plugins the folder of plug-ins, if there is one
 * @param settings each experiment's values by key
 */
record Shipment(
    Stage stage,
    String cache,
    String witness,
    String downloads,
    @Nullable String plugins,
    List<Map<String, String>> settings)
    implements Serializable {
  /** Packs experiments with the first one's workspace. */
  static Shipment of(Stage stage, List<Experiment> experiments) {
    Workspace workspace = experiments.get(0).workspace();
    Path cache =
        workspace
            .cache()
            .folder()
            .orElseThrow(
                () ->
                    new InputException(
                        "Spark's executors hand over their results through the cache. Leave out"
                            + " --no-cache, and give --cache a folder that all machines share."));
    return new Shipment(
        stage,
        cache.toString(),
        cache.resolve(".spark-" + UUID.randomUUID()).toString(),
        workspace.downloads().toString(),
        workspace.catalog().pluginFolder().map(Path::toString).orElse(null),
        experiments.stream().map(Shipment::texts).toList());
  }

  private static Map<String, String> texts(Experiment experiment) {
    Map<String, String> texts = new LinkedHashMap<>(experiment.stimulusTexts(Path::toString));
    experiment.settings().groups().forEach(group -> texts.putAll(group.texts()));
    // Ready features have no extractor, and naming one would be refused.
    if (experiment.hasReadyFeatures()) {
      texts.remove("extractor");
    }
    return texts;
  }

  /** Reads the inputs, in a silent workspace that does its own work. */
  Stage.Work unpack(int threads) {
    Workspace workspace =
        new Workspace(
            plugins == null ? Catalog.builtIn() : Catalog.withPlugins(Path.of(plugins)),
            threads,
            Cache.in(Path.of(cache)),
            Path.of(downloads),
            Progress.SILENT,
            Cluster.NONE,
            Overwrite.UNCHANGED);
    Experiment defaults = Experiment.defaults(workspace);
    return stage.open(
        settings.stream().map(texts -> defaults.with(texts, Path.of(""))).toList(),
        workspace.resources());
  }
}
