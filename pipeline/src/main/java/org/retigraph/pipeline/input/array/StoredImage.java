package org.retigraph.pipeline.input.array;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.util.stream.IntStream;
import javax.imageio.ImageReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.image.Orientation;

/**
 * One image of a file, whose header has been read. Its values come from the raster, since Java's
 * colour conversion would apply a gamma curve.
 */
final class StoredImage {
  /**
   * What an image is, as it is shown.
   *
   * @param bands 1 for grey, 3 for red, green and blue, and 4 for those and opacity
   */
  record Header(FrameSize size, int bits, int bands) {
    @Override
    public String toString() {
      return size + " pixels of " + bits + " bits";
    }
  }

  private final ImageReader reader;
  private final int page;
  private final Orientation orientation;
  private final FrameSize stored;
  private final Header header;

  StoredImage(ImageReader reader, int page, Orientation orientation, Object name)
      throws IOException {
    this.reader = reader;
    this.page = page;
    this.orientation = orientation;
    int width = reader.getWidth(page);
    int height = reader.getHeight(page);
    if (width < 1 || height < 1 || (long) width * height > 1 << 26) {
      throw Damage.of(
          name, "it claims " + width + " x " + height + " pixels, beyond the limit of 2^26");
    }
    stored = new FrameSize(width, height);
    // The first type is the one in which the reader will give the image.
    ColorModel model = reader.getImageTypes(page).next().getColorModel();
    int bits = model instanceof IndexColorModel ? 8 : model.getComponentSize(0);
    int space = model.getColorSpace().getType();
    if ((bits != 8 && bits != 16)
        || (space != ColorSpace.TYPE_GRAY && space != ColorSpace.TYPE_RGB)) {
      throw new InputException(
          name + " is not a grey or RGB image of 8 or 16 bits. Save it as one, or as .npy.");
    }
    header =
        new Header(orientation.shown(stored), bits, model.hasAlpha() ? 4 : isGrey(model) ? 1 : 3);
    SizeLimits.requireInMemory(16.0 * width * height * header.bands, name);
  }

  private static boolean isGrey(ColorModel model) {
    return model instanceof IndexColorModel palette
        ? IntStream.range(0, palette.getMapSize())
            .allMatch(
                i ->
                    palette.getRed(i) == palette.getGreen(i)
                        && palette.getRed(i) == palette.getBlue(i))
        : model.getNumColorComponents() == 1;
  }

  Header header() {
    return header;
  }

  /** The values as (y, x, band), in at least as many bands as the image has. */
  double[] read(int bands) throws IOException {
    BufferedImage image = reader.read(page);
    image.coerceData(false);
    ColorModel model = image.getColorModel();
    int samples = image.getRaster().getNumBands();
    int[] raster = image.getRaster().getPixels(0, 0, stored.width(), stored.height(), (int[]) null);
    int[] sources = orientation.sources(stored);
    int[] pixel = {0, 0, 0, (1 << header.bits) - 1};
    double[] values = new double[sources.length * bands];
    for (int i = 0; i < sources.length; i++) {
      int at = sources[i] * samples;
      if (model instanceof IndexColorModel palette) {
        palette.getComponents(raster[at], pixel, 0);
      } else {
        for (int band = 0; band < 3; band++) {
          pixel[band] = raster[samples < 3 ? at : at + band];
        }
        if (model.hasAlpha()) {
          pixel[3] = raster[at + samples - 1];
        }
      }
      for (int band = 0; band < bands; band++) {
        values[i * bands + band] = pixel[band];
      }
    }
    return values;
  }
}
