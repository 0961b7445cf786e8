package org.retigraph.pipeline.stage.score;

import org.retigraph.pipeline.stage.split.CrossValidation;

/** Whether a model's score means anything, the best first. */
public enum Verdict {
  BEATS_CONTROLS,

  /** It beats the controls on new trials of stimuli that it was trained on. */
  REPEATS_ONLY,
  NO_BETTER,
  UNDECIDABLE;

  /** Whether the stimulus is shown to predict the response. */
  public boolean predicts() {
    return this == BEATS_CONTROLS || this == REPEATS_ONLY;
  }

  /** Completes a sentence that begins with the model's name. */
  public String phrase(String controls, CrossValidation design) {
    return switch (this) {
      case BEATS_CONTROLS -> "beats " + controls;
      case REPEATS_ONLY ->
          "beats " + controls + ", but only on new trials of what it was trained on";
      case NO_BETTER -> "is not shown to beat " + controls;
      case UNDECIDABLE -> "cannot be judged: " + design.whyUndecidable();
    };
  }
}
