package org.retigraph.pipeline.stage.split;

import java.util.List;
import java.util.Optional;
import org.retigraph.model.data.Labels;

/** Holds out whole repeats, or else whole showings, whatever they show. */
public record TrialsProtocol() implements Protocol {
  @Override
  public String name() {
    return "trials";
  }

  @Override
  public String description() {
    return "hold out whole trials or showings, of stimuli that are trained on too";
  }

  @Override
  public HeldOutBy strictest() {
    return HeldOutBy.TRIALS;
  }

  @Override
  public boolean splitsRepeats() {
    return true;
  }

  @Override
  public void check(CrossValidation design, Optional<Labels> onlyTarget) {
    new BlockedProtocol().check(design, onlyTarget);
  }

  /** The design's splitter deals out the showings of whatever is held out by trials. */
  @Override
  public List<Fold> split(CrossValidation design, Labels labels) {
    return new BlockedProtocol().split(design, labels);
  }

  @Override
  public String describe(CrossValidation design) {
    return new BlockedProtocol().describe(design);
  }
}
