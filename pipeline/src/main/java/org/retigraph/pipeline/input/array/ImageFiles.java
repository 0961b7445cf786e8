package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.event.IIOReadWarningListener;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.retigraph.extractors.InputException;

/** A folder of images, in the natural order of their names, as (time, y, x). */
public final class ImageFiles {
  private static final Pattern NAME = Pattern.compile("(?i).*\\.(png|jpe?g|tiff?|bmp|gif)");

  private ImageFiles() {}

  /** The images directly in a folder, in the order in which they are read. */
  public static List<Path> in(Path folder) {
    return NumberedFiles.list(folder, NAME);
  }

  static NumericArray open(Path folder) {
    List<Path> files = in(folder);
    if (files.isEmpty()) {
      throw new InputException(
          folder
              + " holds no PNG, JPEG, TIFF, BMP or GIF images, and no fv_0.csv. Name the folder"
              + " that holds the files themselves, or a file.");
    }
    return GreyImage.stack(
        files.size(),
        page -> Damage.guard(files.get(page), () -> read(files.get(page))),
        files::get);
  }

  private static GreyImage read(Path file) throws IOException {
    if (Format.of(file).equals(Optional.of(Format.TIFF))) {
      try (TiffFile tiff = new TiffFile(file)) {
        if (tiff.pages() > 1) {
          throw new InputException(
              file + " has several pages. Name that file itself, or keep one image in each file.");
        }
        return tiff.page(0);
      }
    }
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw Damage.of(file, "it is not an image");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in, true, true);
        // A JPEG that is cut off is filled with grey, with no more than a warning.
        List<String> warnings = new ArrayList<>();
        IIOReadWarningListener listener = (source, warning) -> warnings.add(warning);
        reader.addIIOReadWarningListener(listener);
        GreyImage image = GreyImage.read(reader, 0, file);
        if (warnings.stream()
            .anyMatch(Pattern.compile("(?i)truncated|corrupt|premature").asPredicate())) {
          throw Damage.of(file, warnings.get(0));
        }
        return image;
      } finally {
        reader.dispose();
      }
    }
  }
}
