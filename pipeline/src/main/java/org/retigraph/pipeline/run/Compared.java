package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.analysis.SmoothnessTask;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.ContentCheck;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Splitting;
import org.retigraph.pipeline.util.Progress;

/**
 * How smooth an experiment's responses are on each of its feature sets' graphs.
 *
 * @param experiment with what its files settled filled in
 * @param featureSets in the order of {@code --extractor}
 */
public record Compared(Experiment experiment, List<Features> featureSets, Resources resources) {
  /**
   * One feature set.
   *
   * @param fingerprint stands for its values
   * @param secondsPerFrame the CPU time that its extraction took; empty for ready features
   */
  public record Features(
      FeatureInfo info,
      String fingerprint,
      OptionalDouble secondsPerFrame,
      SmoothnessTask.Result smoothness) {}

  /**
   * Runs the {@link Pipeline} up to the split. Then, in place of a model, each frame's nearest
   * training frames show how smooth the response is among the features.
   */
  public static List<Compared> of(List<Experiment> experiments) {
    Resources resources = experiments.get(0).workspace().resources();
    List<Setup> setups = new InputCheck(resources).checkComparison(experiments);
    List<List<Target>> targets =
        setups.stream().map(setup -> Pipeline.group(setup, resources.log())).toList();
    FeatureStore features = Pipeline.extract(setups, resources.log());
    ContentCheck content = new ContentCheck(resources);
    List<Compared> compared = new ArrayList<>();
    for (Setup setup : setups) {
      List<Target> own = targets.get(compared.size());
      CrossValidation design = Pipeline.settleFrames(setup, features, content);
      SmoothnessTask task = new SmoothnessTask(own, Splitting.shared(own, design), design);
      compared.add(measure(setup, features.get(setup.featureSets()), task, resources));
    }
    return compared;
  }

  private static Compared measure(
      Setup setup, List<FeatureMatrix> features, SmoothnessTask task, Resources resources) {
    TransformChain transforms = setup.experiment().stages().transforms();
    Progress.Task progress = resources.progress().start("Comparing", features.size());
    List<Features> measured = new ArrayList<>();
    for (FeatureMatrix one : features) {
      measured.add(
          new Features(
              FeatureInfo.joined(one.parts()),
              one.fingerprint(),
              one.secondsPerFrame(),
              resources
                  .log()
                  .timed("compare", () -> task.measure(one, transforms, resources.threads()))));
      progress.advance(1);
    }
    return new Compared(setup.experiment(), measured, resources);
  }
}
