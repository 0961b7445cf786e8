package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.retigraph.extractors.InputException;

/** The pages of a TIFF file. What the JDK's reader would not give exactly is refused. */
final class TiffFile implements AutoCloseable {
  private static final int CLASSIC = 42;
  private static final int ENTRY_BYTES = 12;
  private static final Pattern IMAGEJ_COUNT = Pattern.compile("(?m)^(images|channels)=(\\d{1,9})$");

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
    return GreyImage.stack(
        tiff.pages,
        page -> Damage.guard(file, () -> tiff.page(page)),
        page -> file + ", page " + (page + 1));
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

  int pages() {
    return pages;
  }

  synchronized GreyImage page(int page) throws IOException {
    TIFFDirectory tags = TIFFDirectory.createFromMetadata(reader.getImageMetadata(page));
    int bits = tag(tags, BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE);
    int sampleFormat = tag(tags, BaselineTIFFTagSet.TAG_SAMPLE_FORMAT);
    if (sampleFormat != BaselineTIFFTagSet.SAMPLE_FORMAT_UNSIGNED_INTEGER
        || !Set.of(1, 8, 16).contains(bits)) {
      throw new InputException(
          file
              + " does not hold unsigned integers of 1, 8 or 16 bits, and floating-point or other"
              + " pixels cannot be read exactly. Save it with 16 bits, or as .npy.");
    }
    TIFFField description = tags.getTIFFField(BaselineTIFFTagSet.TAG_IMAGE_DESCRIPTION);
    if (description != null) {
      requirePlainStack(description.getAsString(0));
    }
    return GreyImage.read(reader, page, file);
  }

  /** Both tags that are asked for are 1 if they are missing. */
  private static int tag(TIFFDirectory tags, int number) {
    return tags.containsTIFFField(number) ? tags.getTIFFField(number).getAsInt(0) : 1;
  }

  /** ImageJ interleaves channels as pages. It and tifffile can give a whole stack a single page. */
  private void requirePlainStack(String description) {
    if (description.contains("\"truncated\": true")) {
      throw new InputException(
          file + " lists only the first of its pages. Save it without tifffile's truncate.");
    }
    Matcher count = IMAGEJ_COUNT.matcher(description);
    while (description.startsWith("ImageJ=") && count.find()) {
      if (Integer.parseInt(count.group(2)) != (count.group(1).equals("images") ? pages : 1)) {
        throw new InputException(
            file
                + " is an ImageJ stack with "
                + count.group()
                + ", so its pages are not its frames. Save one channel as an image sequence.");
      }
    }
  }

  @Override
  public void close() throws IOException {
    reader.dispose();
    in.close();
  }
}
