package org.retigraph.pipeline.tabular;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Layout;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.State;
import org.retigraph.model.tuning.Gap;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.balance.WeightBalancer;
import org.retigraph.pipeline.stage.explain.AttributionSearch;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.FeatureAttribution;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.stage.train.label.LabelChain;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * A model trained on a plain table.
 *
 * @param seconds for training alone
 */
public record TableFit(SavedModel model, double seconds) {
  /**
   * Trains an experiment's one model, with its transforms and settings, on all of a table's rows.
   */
  public static TableFit of(Path file, Optional<Path> edgeFile, Experiment experiment, RunLog log) {
    if (experiment.design().model().list().size() > 1) {
      throw new InputException("A model file holds one model. Give --model one name.");
    }
    StageFactory stages = experiment.stages(log);
    LabelChain chain = stages.labelChain(experiment.design().model().list().get(0));
    FeatureTable table = FeatureTable.read(file);
    LabelColumn labels = table.labels();
    List<String> names = table.featureNames();
    table.noteTimeAmongFeatures(log);
    Nodes nodes = table.nodes(names);
    int[] rows = table.usableRows(nodes, chain.transforms().reach());
    Dataset data = Dataset.of(nodes, edgeFile.map(table::edges));
    TrainingLabels training = TrainingLabels.of(rows, new Labels(labels.values()).select(rows));

    ProtocolSettings protocol = experiment.settings().get(ProtocolSettings.class);
    long seed = experiment.design().seed();
    double gap =
        protocol
            .gap()
            .map(Integer::doubleValue)
            .orElseGet(() -> gap(nodes, table.timed(), chain.transforms().reach()));
    Splitter inner = table.timed() || gap > 0 ? Splitter.blocked(gap) : Splitter.stratified(seed);
    Balancer balancer = protocol.balance().orElseGet(WeightBalancer::new);
    chain.trainer().loadLibraries();
    TrainingLabels balanced = training.balanced(balancer, seed);
    TrainedModel trained =
        chain.train(data, balanced, new SharedWork(), inner, protocol.goal(balancer), seed);
    TrainingSummary.warn(chain.name(), List.of(trained.training()), log);
    List<State> states = trained.predictor().states();
    FeatureAttribution attribution =
        new AttributionSearch(chain.restore(states), data, training, balanced.frames(), gap)
            .find(training.labels().shares());
    FeatureInfo info = info(file, names, nodes.count());
    Explanation explanation =
        new Explanation(
            List.of(info),
            Optional.of(attribution),
            Optional.empty(),
            List.of(),
            List.of(),
            Map.of(),
            Optional.empty());
    ModelCard card =
        ModelCard.ofTable(
            stages.storedSettings(chain.name()),
            labels.meaning(),
            info.name(),
            trained.training(),
            states);
    return new TableFit(
        new SavedModel(card, states, explanation, Optional.empty()), trained.training().seconds());
  }

  /** A table's columns as features, which have names but no places. */
  private static FeatureInfo info(Path file, List<String> names, int rows) {
    Layout layout = new Layout(names.stream().map(Feature::named).toList());
    return new FeatureInfo(Source.of(file).stem(), rows, 0, 1, layout, Optional.empty());
  }

  /**
   * The time that 42 rows take, but no more than a twentieth of the table; and the transforms'
   * reach.
   */
  private static double gap(Nodes nodes, boolean timed, int reach) {
    DoubleSummaryStatistics times = Arrays.stream(nodes.times()).summaryStatistics();
    double step = (times.getMax() - times.getMin()) / (nodes.count() - 1);
    return step * Math.max(reach, timed ? Math.min(Gap.LEAST_FRAMES, nodes.count() / 20) : 0);
  }
}
