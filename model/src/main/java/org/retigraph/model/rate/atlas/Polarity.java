package org.retigraph.model.rate.atlas;

/** Whether brightening excites a cell, or darkening, or both, or whether both suppress it. */
public enum Polarity {
  ON,
  OFF,
  ON_OFF,
  SUPPRESSED;

  /** Whether a cell answers light and dark alike, so that its field has no sign. */
  public boolean isUnsigned() {
    return this == ON_OFF || this == SUPPRESSED;
  }

  public String label() {
    return name().replace('_', '-');
  }
}
