package org.retigraph.pipeline.stage.score;

import org.retigraph.pipeline.stage.split.CrossValidation;

/** Whether a model's score means anything. */
public enum Verdict {
  BEATS_CONTROLS,
  NO_BETTER,
  UNDECIDABLE;

  /** Completes a sentence that begins with the model's name. */
  public String phrase(String controls, CrossValidation design) {
    return switch (this) {
      case BEATS_CONTROLS -> "beats " + controls;
      case NO_BETTER -> "is not shown to beat " + controls;
      case UNDECIDABLE -> "cannot be judged: " + design.whyUndecidable();
    };
  }
}
