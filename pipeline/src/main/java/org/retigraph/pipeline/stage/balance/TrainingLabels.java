package org.retigraph.pipeline.stage.balance;

import java.util.List;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;
import org.retigraph.pipeline.util.Digest;

/** What a model is told about its training frames. Labels are in the order of those frames. */
public record TrainingLabels(Labels labels, List<Related> related) {
  public TrainingLabels {
    related = List.copyOf(related);
  }

  public static TrainingLabels of(Labels labels) {
    return new TrainingLabels(labels, List.of());
  }

  public Digest addTo(Digest digest) {
    digest.add(Boolean.toString(labels.graded())).add(labels.shares());
    related.forEach(task -> digest.add(Double.toString(task.weight())).add(task.labels().shares()));
    return digest;
  }
}
