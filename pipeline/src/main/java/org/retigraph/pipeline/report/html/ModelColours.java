package org.retigraph.pipeline.report.html;

import org.retigraph.pipeline.report.plot.Colours;

/**
 * Gives each model one colour throughout a page.
 *
 * @param blue the position of the model that the page is mostly about, among each target's
 */
record ModelColours(int blue) {
  /** For the model in some position. Those before the blue one move up to fill its place. */
  int of(int model) {
    return Colours.series(model == blue ? 0 : model < blue ? model + 1 : model);
  }
}
