package org.retigraph.pipeline.input.array;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.util.function.IntFunction;
import javax.imageio.ImageReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;

/**
 * One image's stored grey values, row by row. They come from the raster, since Java's colour
 * conversion would apply a gamma curve. Colour becomes Rec. 601 luma, as for video.
 */
record GreyImage(FrameSize size, int bits, double[] values) {
  static GreyImage read(ImageReader reader, int page, Object name) throws IOException {
    int width = reader.getWidth(page);
    int height = reader.getHeight(page);
    if (width < 1 || height < 1 || (long) width * height > 1 << 26) {
      throw Damage.of(
          name, "it claims " + width + " x " + height + " pixels, beyond the limit of 2^26");
    }
    SizeLimits.requireInMemory(16.0 * width * height, name);
    BufferedImage image = reader.read(page);
    ColorModel model = image.getColorModel();
    boolean indexed = model instanceof IndexColorModel;
    int bits = indexed ? 8 : model.getComponentSize(0);
    int space = model.getColorSpace().getType();
    if ((bits != 8 && bits != 16)
        || (space != ColorSpace.TYPE_GRAY && space != ColorSpace.TYPE_RGB)) {
      throw new InputException(
          name + " is not a grey or RGB image of 8 or 16 bits. Save it as one, or as .npy.");
    }
    int bands = image.getRaster().getNumBands();
    double[] values = new double[width * height];
    int[] row = new int[width * bands];
    for (int y = 0; y < height; y++) {
      image.getRaster().getPixels(0, y, width, 1, row);
      for (int x = 0, at = 0; x < width; x++, at += bands) {
        int first = row[at];
        values[y * width + x] =
            indexed
                ? luma(model.getRed(first), model.getGreen(first), model.getBlue(first))
                : bands < 3 ? first : luma(first, row[at + 1], row[at + 2]);
      }
    }
    return new GreyImage(new FrameSize(width, height), bits, values);
  }

  /** In whole numbers, so that a grey stays exactly itself. */
  private static double luma(int red, int green, int blue) {
    return (299 * red + 587 * green + 114 * blue) / 1000.0;
  }

  /** Images as (time, y, x). Each must be like the first. */
  static NumericArray stack(int count, IntFunction<GreyImage> images, IntFunction<Object> names) {
    GreyImage first = images.apply(0);
    return new StackArray(
        new int[] {count, first.size.height(), first.size.width()},
        first.bits == 8,
        page -> {
          GreyImage image = images.apply(page);
          if (!image.size.equals(first.size) || image.bits != first.bits) {
            throw new InputException(
                names.apply(page)
                    + " has "
                    + image.kind()
                    + ", but the first image has "
                    + first.kind()
                    + ". Give all images one size and depth.");
          }
          return image.values;
        });
  }

  private String kind() {
    return size + " pixels of " + bits + " bits";
  }
}
