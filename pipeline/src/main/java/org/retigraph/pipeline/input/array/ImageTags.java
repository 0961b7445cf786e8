package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.image.Orientation;

/** What an image file says of itself and Java's readers pass over. */
record ImageTags(boolean tiff, Orientation orientation) {
  private static final int JPEG = 0xffd8;
  private static final int JPEG_EXIF = 0xffe1;
  private static final int JPEG_PIXELS = 0xffda;
  private static final int PNG = 0x8950;
  private static final int ENTRY_BYTES = 12;

  /** Refuses an animated PNG, of which Java would read the first frame alone. */
  static ImageTags read(Path file) throws IOException {
    InputException.requireFile(file);
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      int start = in.readUnsignedShort();
      return new ImageTags(
          start == 0x4949 || start == 0x4d4d,
          start == JPEG ? ofJpeg(in) : start == PNG ? ofPng(in, file) : Orientation.UPRIGHT);
    }
  }

  /** A segment is a marker, and a length that counts itself. */
  private static Orientation ofJpeg(ImageInputStream in) throws IOException {
    for (int marker = in.readUnsignedShort();
        marker > 0xff00 && marker < 0xffff && marker != JPEG_PIXELS;
        marker = in.readUnsignedShort()) {
      long next = in.getStreamPosition() + Math.max(2, in.readUnsignedShort());
      if (marker == JPEG_EXIF && letters(in).equals("Exif")) {
        in.skipBytes(2);
        return ofExif(in, next);
      }
      in.seek(next);
    }
    return Orientation.UPRIGHT;
  }

  /** A chunk is a length, a type, the data and a checksum. Viewers stop looking at the pixels. */
  private static Orientation ofPng(ImageInputStream in, Path file) throws IOException {
    Orientation orientation = Orientation.UPRIGHT;
    String type = "";
    for (long at = 8; !type.equals("IDAT"); ) {
      in.seek(at);
      at += in.readUnsignedInt() + 12;
      type = letters(in);
      if (type.equals("acTL") && in.readInt() > 1) {
        throw new InputException(
            file
                + " is an animated PNG. Save each frame as an image of its own, or all as a"
                + " video.");
      }
      if (type.equals("eXIf")) {
        orientation = ofExif(in, at);
      }
    }
    return orientation;
  }

  /** EXIF data is a small TIFF file. As in a viewer, data that makes no sense is passed over. */
  private static Orientation ofExif(ImageInputStream in, long end) throws IOException {
    byte[] bytes = new byte[(int) Math.max(0, Math.min(1 << 16, end - in.getStreamPosition()))];
    in.readFully(bytes);
    try {
      ByteBuffer exif =
          ByteBuffer.wrap(bytes)
              .order(bytes[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      int directory = exif.getInt(4);
      return IntStream.range(0, exif.getChar(directory))
          .map(entry -> directory + 2 + entry * ENTRY_BYTES)
          .filter(at -> exif.getChar(at) == BaselineTIFFTagSet.TAG_ORIENTATION)
          .mapToObj(at -> Orientation.ofTag(exif.getChar(at + 8)))
          .findFirst()
          .orElse(Orientation.UPRIGHT);
    } catch (IndexOutOfBoundsException e) {
      return Orientation.UPRIGHT;
    }
  }

  private static String letters(ImageInputStream in) throws IOException {
    byte[] four = new byte[4];
    in.readFully(four);
    return new String(four, StandardCharsets.ISO_8859_1);
  }
}
