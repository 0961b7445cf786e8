package org.retigraph.pipeline.stage.balance;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.util.Digest;

/**
 * All that a model is told about the response in its training frames.
 *
 * @param frames ascending; the labels are in their order
 * @param weighClasses whether firing and silence are to weigh the same in total
 * @param related other cells' labels, for learners that can share a metric between cells
 */
public record TrainingLabels(
    int[] frames, Labels labels, boolean weighClasses, List<Related> related) {
  public TrainingLabels {
    related = List.copyOf(related);
    if (frames.length != labels.count()) {
      throw new IllegalArgumentException("each training frame needs a label");
    }
  }

  /** Labels that have not been balanced. */
  public static TrainingLabels of(int[] frames, Labels labels) {
    return new TrainingLabels(frames, labels, false, List.of());
  }

  /**
   * The labels of some ascending frames, in all of which the response was observed. No other frame
   * is looked at.
   */
  public static TrainingLabels of(Label response, int[] frames, PopulationSettings settings) {
    Labels recorded = response.labels(frames);
    if (!recorded.vary()) {
      return of(frames, recorded);
    }
    Labels labels = settings.denoise() ? response.denoised(frames) : recorded;
    return new TrainingLabels(frames, labels, false, response.related(frames, settings.share()));
  }

  /**
   * Applies a balancer, if there are classes to balance. The result is checked, because a plug-in
   * could hand held-out frames to the model.
   */
  public TrainingLabels balanced(Balancer balancer, long seed) {
    if (labels.graded() || !labels.vary()) {
      return this;
    }
    TrainingLabels balanced = balancer.balance(this, new SplittableRandom(seed).split());
    if (!Rows.ascending(balanced.frames) || !Rows.among(balanced.frames, frames)) {
      throw new InputException(
          "protocol.balance="
              + balancer.name()
              + " must keep some of the frames that it is given, each once and in order. Correct"
              + " its plug-in.");
    }
    return balanced;
  }

  /** Some of them, by their ascending positions. */
  public TrainingLabels select(int[] positions) {
    return new TrainingLabels(
        Rows.pick(frames, positions),
        labels.select(positions),
        weighClasses,
        related.stream().map(cell -> cell.select(positions)).toList());
  }

  public TrainingLabels withLabels(Labels others) {
    return new TrainingLabels(frames, others, weighClasses, related);
  }

  public TrainingLabels weighingClasses() {
    return new TrainingLabels(frames, labels, true, related);
  }

  /** The label of one of the frames. */
  public double label(int frame) {
    return labels.share(Arrays.binarySearch(frames, frame));
  }

  public Digest addTo(Digest digest) {
    digest.add(frames).add(labels.shares());
    digest.add(Boolean.toString(labels.graded()), Boolean.toString(weighClasses));
    related.forEach(cell -> digest.add(Double.toString(cell.weight())).add(cell.labels().shares()));
    return digest;
  }
}
