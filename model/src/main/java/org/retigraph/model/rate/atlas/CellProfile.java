package org.retigraph.model.rate.atlas;

import java.util.Optional;

/**
 * One cell of an atlas.
 *
 * @param field empty unless the model beats the controls for it on held-out frames
 * @param type from 1, for the cells whose field is clear
 */
public record CellProfile(
    String id,
    Optional<CellField> field,
    Optional<AnchorView> graph,
    Optional<Integer> type,
    Optional<Duplicate> duplicate) {
  /**
   * Another unit that may be the same neuron.
   *
   * @param correlation of their counts, once what the stimulus explains is taken away
   * @param sameField whether their centres and time courses coincide
   */
  public record Duplicate(String of, double correlation, boolean sameField) {}

  /** Its field, if that is clear enough to be given in numbers. */
  public Optional<CellField> clearField() {
    return field.filter(CellField::clear);
  }

  public Optional<Centre> centre() {
    return clearField().flatMap(CellField::centre);
  }
}
