package org.retigraph.pipeline.stage.group;

import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.movie.Stills;

/**
 * Which of two classes each still image belongs to. No cell is involved.
 *
 * @param values 1 for the second class, and 0 for the first
 */
public record ImageClasses(double[] values) implements Label {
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
  public SpikeRaster spikes() {
    throw new InputException(
        "Classes of images have no spikes, which a model of firing rates needs. Use another"
            + " --model.");
  }

  /** The second class stands for the spikes. */
  @Override
  public double[] spikesByFrame() {
    return values;
  }

  @Override
  public String question(Optional<String> chosenAs) {
    return "which of two classes an image is in";
  }

  @Override
  public String whyConstant(int[] frames) {
    return "has only one class in the "
        + frames.length
        + " frames in use, so there is nothing to predict. Use images of both classes.";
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
