package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.settings.Names;

/** Makes one array of the images in a folder or a TIFF file. */
final class ImageStack {
  private ImageStack() {}

  /** Numbered images, which can be visited from any thread. */
  @FunctionalInterface
  interface Pages {
    <T> T visit(int page, Visitor<T> visitor);
  }

  /** Reads something of an image while its file is open. */
  @FunctionalInterface
  interface Visitor<T> {
    T apply(StoredImage image) throws IOException;
  }

  /** Messages call a page by its {@code name}. */
  static StackArray of(Pages pages, IntFunction<Object> name, Hyperstack order) {
    StoredImage.Header all = commonHeader(pages, name, order.pages().length);
    int height = all.size().height();
    int width = all.size().width();
    IntFunction<double[]> read =
        index -> pages.visit(order.pages()[index], image -> image.read(all.bands()));
    boolean bytes = all.bits() == 8;
    if (order.planes() == 1) {
      int[] shape =
          Arrays.copyOf(
              new int[] {order.times(), height, width, all.bands()}, all.bands() == 1 ? 3 : 4);
      return new StackArray(
          shape,
          bytes,
          read,
          StackArray.Page.IMAGE,
          Optional.of(Names.parse(all.bands() == 1 ? "time,y,x" : "time,y,x,colour")),
          order.rate());
    }
    if (all.bands() > 1) {
      throw new InputException(
          name.apply(0)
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
    return new StackArray(
        new int[] {order.times(), order.planes(), height, width},
        bytes,
        frame,
        StackArray.Page.CHANNELS,
        Optional.of(Names.parse("time,colour,y,x")).filter(axes -> order.timed()),
        order.rate());
  }

  /** Each image must have the first one's size and depth. All get the most bands that any has. */
  private static StoredImage.Header commonHeader(Pages pages, IntFunction<Object> name, int count) {
    StoredImage.Header first = pages.visit(0, StoredImage::header);
    int bands = first.bands();
    for (int page = 1; page < count; page++) {
      StoredImage.Header own = pages.visit(page, StoredImage::header);
      if (!own.size().equals(first.size()) || own.bits() != first.bits()) {
        throw new InputException(
            name.apply(page)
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
}
