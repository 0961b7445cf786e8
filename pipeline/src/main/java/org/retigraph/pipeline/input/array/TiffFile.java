package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.image.Orientation;

/** The pages of a TIFF file. What the JDK's reader would not give exactly is refused. */
final class TiffFile implements ImageStack.Pages, AutoCloseable {
  private static final int CLASSIC = 42;
  private static final int ENTRY_BYTES = 12;

  private final Path file;
  private final int pages;
  private final ImageInputStream in;
  private final ImageReader reader = ImageIO.getImageReadersByFormatName("tiff").next();

  TiffFile(Path file) throws IOException {
    this.file = file;
    pages = countPages(file);
    in = new FileImageInputStream(file.toFile());
    reader.setInput(in);
  }

  /**
   * The file stays open while the array is in use: finding a page anew means passing all before.
   */
  static NumericArray open(Path file) throws IOException {
    TiffFile tiff = new TiffFile(file);
    return ImageStack.of(
        tiff,
        page -> file + ", page " + (page + 1),
        Hyperstack.of(file, tiff.description(), tiff.pages));
  }

  /** The JDK's count passes over a missing end in silence, and follows a loop for ever. */
  private static int countPages(Path file) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      in.setByteOrder(in.readShort() == 0x4949 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      if (in.readShort() != CLASSIC) {
        throw new InputException(
            file + " is a BigTIFF. Save it as .npy, as HDF5 or as a folder of images.");
      }
      Set<Long> seen = new HashSet<>();
      for (long next = in.readUnsignedInt(); next != 0; next = in.readUnsignedInt()) {
        if (!seen.add(next)) {
          throw Damage.of(file, "its pages form a loop");
        }
        in.seek(next);
        in.skipBytes(ENTRY_BYTES * in.readUnsignedShort());
      }
      return seen.size();
    }
  }

  int count() {
    return pages;
  }

  @Override
  public synchronized <T> T visit(int page, ImageStack.Visitor<T> visitor) {
    return Damage.guard(file, () -> visitor.apply(page(page)));
  }

  /** What the first page says of the whole file; empty if nothing. */
  String description() throws IOException {
    TIFFField field = tags(0).getTIFFField(BaselineTIFFTagSet.TAG_IMAGE_DESCRIPTION);
    return field == null ? "" : field.getAsString(0);
  }

  private TIFFDirectory tags(int page) throws IOException {
    return TIFFDirectory.createFromMetadata(reader.getImageMetadata(page));
  }

  private StoredImage page(int page) throws IOException {
    TIFFDirectory tags = tags(page);
    int bits = tag(tags, BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE);
    int sampleFormat = tag(tags, BaselineTIFFTagSet.TAG_SAMPLE_FORMAT);
    if (sampleFormat != BaselineTIFFTagSet.SAMPLE_FORMAT_UNSIGNED_INTEGER
        || !Set.of(1, 8, 16).contains(bits)) {
      throw new InputException(
          file
              + " does not hold unsigned integers of 1, 8 or 16 bits, and floating-point or other"
              + " pixels cannot be read exactly. Save it with 16 bits, or as .npy.");
    }
    if (tag(tags, BaselineTIFFTagSet.TAG_EXTRA_SAMPLES)
            == BaselineTIFFTagSet.EXTRA_SAMPLES_UNSPECIFIED
        && tag(tags, BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION)
            != BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_RGB) {
      throw new InputException(
          file
              + " has several values in each pixel, which are not red, green and blue. Save it as"
              + " an ImageJ or OME stack of channels, or as .npy.");
    }
    return new StoredImage(
        reader, page, Orientation.ofTag(tag(tags, BaselineTIFFTagSet.TAG_ORIENTATION)), file);
  }

  /** A tag that is missing counts as 1, which for all that are asked for is the plain case. */
  private static int tag(TIFFDirectory tags, int number) {
    return tags.containsTIFFField(number) ? tags.getTIFFField(number).getAsInt(0) : 1;
  }

  @Override
  public void close() throws IOException {
    reader.dispose();
    in.close();
  }
}
