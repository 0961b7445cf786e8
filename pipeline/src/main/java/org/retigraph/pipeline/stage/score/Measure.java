package org.retigraph.pipeline.stage.score;

import java.util.Optional;

/** One number of a {@link Score}, with its names in tables and in words. */
public enum Measure {
  BALANCED_ACCURACY("balanced accuracy", "balanced_accuracy", "ci"),
  ACCURACY("", "accuracy", ""),
  MISSED("missed", "missed", ""),
  FALSE_ALARM("false alarm", "false_alarm", ""),

  /** From pairs of frames in one test set, since two folds' models score on different scales. */
  AUC("AUC", "auc", ""),

  /** The share of the variance that was explained. */
  R2("R²", "r2", "r2"),

  /**
   * The gain in Poisson log-likelihood over the mean rate in the training frames, divided by the
   * held-out spikes.
   */
  BITS_PER_SPIKE("bits a spike", "bits_per_spike", "bits"),

  /** With the mean over the trials; for several cells, the mean of theirs. */
  CORRELATION("correlation", "correlation", "correlation"),

  /**
   * The share that was predicted of the variance that is not noise between trials. A cell that does
   * not repeat itself well enough has none; for several cells it is the mean of those that do.
   */
  EXPLAINABLE_VARIANCE("explainable variance", "explainable_variance", "explainable"),

  /** Those in the held-out frames of all trials in use. */
  SPIKES("", "spikes", "");

  private final String title;
  private final String column;
  private final String intervalColumns;

  Measure(String title, String column, String intervalColumns) {
    this.title = title;
    this.column = column;
    this.intervalColumns = intervalColumns;
  }

  /** Its name in words; empty if summaries leave it out. */
  public String title() {
    return title;
  }

  public String column() {
    return column;
  }

  /**
   * What the columns of its interval begin with, before {@code _low} and {@code _high}, if it has
   * them.
   */
  public Optional<String> intervalColumns() {
    return Optional.of(intervalColumns).filter(name -> !name.isEmpty());
  }

  /** As a headline, its value for a prediction that knows nothing. */
  public double chance() {
    return this == BALANCED_ACCURACY ? 0.5 : 0;
  }
}
