package org.retigraph.pipeline.stage.group;

import java.util.function.Function;

/**
 * One thing to predict.
 *
 * @param responseGiven its response, given the frames that may be looked at in choosing its cells
 */
public record Target(String name, Function<int[], Response> responseGiven) {
  public static Target fixed(String name, Response response) {
    return new Target(name, frames -> response);
  }
}
