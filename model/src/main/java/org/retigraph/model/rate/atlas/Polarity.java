package org.retigraph.model.rate.atlas;

/** Whether brightening excites a cell, or darkening, or both. */
public enum Polarity {
  ON,
  OFF,
  ON_OFF;

  public String label() {
    return name().replace('_', '-');
  }
}
