package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Images as (time, y, x). If some have colour or transparency, a last axis holds red, green and
 * blue, and then any opacity. The channels of a {@link Hyperstack} come as (time, colour, y, x).
 *
 * @param channels whether its planes are a hyperstack's, and so are not red, green and blue
 */
public record ImageStack(
    NumericArray values,
    boolean channels,
    Optional<Names> declaredAxes,
    Optional<FrameRate> declaredRate)
    implements NumericArray {
  /** Numbered images, which can be visited from any thread. */
  interface Pages {
    int count();

    /** What to call one in a message. */
    Object name(int page);

    <T> T visit(int page, Visitor<T> visitor);
  }

  /** Reads something of an image while its file is open. */
  @FunctionalInterface
  interface Visitor<T> {
    T apply(StoredImage image) throws IOException;
  }

  /** One frame for each image. */
  static ImageStack of(Pages pages) {
    return of(pages, Hyperstack.plain(pages.count()));
  }

  static ImageStack of(Pages pages, Hyperstack order) {
    StoredImage.Header all = commonHeader(pages);
    int height = all.size().height();
    int width = all.size().width();
    IntFunction<double[]> read =
        index -> pages.visit(order.pages()[index], image -> image.read(all.bands()));
    boolean bytes = all.bits() == 8;
    if (order.planes() == 1) {
      int[] shape =
          Arrays.copyOf(
              new int[] {order.times(), height, width, all.bands()}, all.bands() == 1 ? 3 : 4);
      return new ImageStack(
          new StackArray(shape, bytes, read),
          false,
          Optional.of(Names.parse(all.bands() == 1 ? "time,y,x" : "time,y,x,colour")),
          order.rate());
    }
    if (all.bands() > 1) {
      throw new InputException(
          pages.name(0)
              + " is in colour, in a stack that has channels or slices as well. Save one of those"
              + " as a stack of its own.");
    }
    int area = all.size().pixels();
    IntFunction<double[]> frame =
        time -> {
          double[] planes = new double[Math.multiplyExact(order.planes(), area)];
          for (int plane = 0; plane < order.planes(); plane++) {
            System.arraycopy(
                read.apply(time * order.planes() + plane), 0, planes, plane * area, area);
          }
          return planes;
        };
    return new ImageStack(
        new StackArray(new int[] {order.times(), order.planes(), height, width}, bytes, frame),
        true,
        Optional.of(Names.parse("time,colour,y,x")).filter(axes -> order.timed()),
        order.rate());
  }

  /** Each image must have the first one's size and depth. All get the most bands that any has. */
  private static StoredImage.Header commonHeader(Pages pages) {
    StoredImage.Header first = pages.visit(0, StoredImage::header);
    int bands = first.bands();
    for (int page = 1; page < pages.count(); page++) {
      StoredImage.Header own = pages.visit(page, StoredImage::header);
      if (!own.size().equals(first.size()) || own.bits() != first.bits()) {
        throw new InputException(
            pages.name(page)
                + " has "
                + own
                + ", but the first image has "
                + first
                + ". Give all images one size and depth.");
      }
      bands = Math.max(bands, own.bands());
    }
    return new StoredImage.Header(first.size(), first.bits(), bands);
  }

  /** Whether the last axis holds the red, green and blue of each image, and perhaps its opacity. */
  public boolean inColour() {
    return !channels && shape().length == 4;
  }

  @Override
  public int[] shape() {
    return values.shape();
  }

  @Override
  public boolean columnMajor() {
    return false;
  }

  @Override
  public boolean unsignedBytes() {
    return values.unsignedBytes();
  }

  @Override
  public boolean conventional() {
    return !channels;
  }

  @Override
  public double[] read(int axis, int from, int to) {
    return values.read(axis, from, to);
  }
}
