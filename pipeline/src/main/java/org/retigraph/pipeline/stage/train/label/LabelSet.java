package org.retigraph.pipeline.stage.train.label;

import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import org.retigraph.model.Model;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.State;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingSet;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.util.Digest;

/**
 * One job's training labels.
 *
 * @param labels before they were balanced
 */
public record LabelSet(LabelChain chain, Job job, TrainingLabels labels, TrainingLabels balanced)
    implements TrainingSet {

  /** If training saw only silence, or only firing, that is the prediction. */
  private record Constant(double score) implements Model {
    @Override
    public double[] score(Nodes nodes) {
      return DoubleStream.generate(() -> score).limit(nodes.count()).toArray();
    }

    @Override
    public State state() {
      return State.EMPTY;
    }
  }

  public Label label() {
    return chain.fittedTo(job.response());
  }

  @Override
  public Digest addTo(Digest digest) {
    return balanced.addTo(digest);
  }

  /**
   * A graph model holds its training frames, which is too much to keep for each fold of each cell.
   */
  @Override
  public boolean keepsModel(boolean toBeSaved) {
    return toBeSaved && balanced.labels().vary();
  }

  @Override
  public TrainedModel train(SharedWork shared, DoubleConsumer progress, Resources resources) {
    if (!balanced.labels().vary()) {
      Model constant = new Constant(2 * balanced.labels().mean() - 1);
      return new TrainedModel(
          new LabelPredictor(new TransformChain.Fitted(List.of()), constant), TrainingSummary.NONE);
    }
    CrossValidation design = job.crossValidation();
    return chain.train(job.data(), balanced, shared, design.splitter(), design.goal(), job.seed());
  }
}
