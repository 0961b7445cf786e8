package org.retigraph.pipeline.stage.group;

import java.util.stream.IntStream;
import org.retigraph.pipeline.input.movie.Stills;

/**
 * Which of two classes each still image belongs to. No cell is involved.
 *
 * @param values 1 for the second class, and 0 for the first
 */
public record ImageClasses(double[] values) implements Response {
  public static Target target(Stills.Classes classes) {
    boolean[] second = classes.second();
    return Target.fixed(
        "classes:" + classes.names(),
        new ImageClasses(
            IntStream.range(0, second.length)
                .mapToDouble(image -> second[image] ? 1 : 0)
                .toArray()));
  }

  @Override
  public int[] cells() {
    return new int[0];
  }

  @Override
  public Response in(SpikeRaster other) {
    return this;
  }

  @Override
  public String describeCells() {
    return "";
  }

  @Override
  public boolean repeated(int frame) {
    return false;
  }
}
