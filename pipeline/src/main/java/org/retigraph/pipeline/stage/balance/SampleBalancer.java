package org.retigraph.pipeline.stage.balance;

import java.util.SplittableRandom;
import org.retigraph.model.data.Rows;
import org.retigraph.model.plugin.AbstractProvider;

/** As in the thesis, draws equally many frames of each class, and makes their labels 0 or 1. */
public final class SampleBalancer extends AbstractProvider implements Balancer {
  public SampleBalancer() {
    super("sample", "draw equally many frames of each class, as the thesis does");
  }

  @Override
  public TrainingLabels balance(TrainingLabels labels, SplittableRandom random) {
    int[] firing = labels.labels().nodes(true);
    int[] silent = labels.labels().nodes(false);
    int each = Math.min(firing.length, silent.length);
    return labels
        .withLabels(labels.labels().hardened())
        .select(Rows.merged(Rows.sample(firing, each, random), Rows.sample(silent, each, random)));
  }

  @Override
  public boolean samplesClasses() {
    return true;
  }
}
