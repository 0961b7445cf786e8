package org.retigraph.pipeline.score;

import java.util.List;

/** Whether a model's score means anything. */
public enum Verdict {
  BEATS_CONTROLS,
  NO_BETTER,
  UNDECIDABLE;

  /** A bootstrap over fewer stretches than this says nothing. */
  private static final double LEAST_EVENTS = 5;

  /** Completes a sentence that begins with the model's name. */
  public String phrase(String controls) {
    return switch (this) {
      case BEATS_CONTROLS -> "beats " + controls;
      case NO_BETTER -> "is not shown to beat " + controls;
      case UNDECIDABLE -> "cannot be judged: there are too few separate firing events to tell";
    };
  }

  /** A model wins if its interval clears chance, and each paired interval clears 0. */
  public static Verdict of(Score model, List<Score> controls) {
    if (model.events() < LEAST_EVENTS) {
      return UNDECIDABLE;
    }
    boolean wins =
        model.headline().interval().low() > 0.5
            && controls.stream()
                .allMatch(
                    control -> model.headline().minus(control.headline()).interval().low() > 0);
    return wins ? BEATS_CONTROLS : NO_BETTER;
  }
}
