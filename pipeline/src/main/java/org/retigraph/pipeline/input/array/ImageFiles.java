package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.event.IIOReadWarningListener;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.retigraph.extractors.InputException;

/** A folder of images, in the natural order of their names, as one array. */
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
    return ImageStack.of(
        new ImageStack.Pages() {
          @Override
          public <T> T visit(int page, ImageStack.Visitor<T> visitor) {
            return Damage.guard(files.get(page), () -> read(files.get(page), visitor));
          }
        },
        files::get,
        Hyperstack.plain(files.size()));
  }

  private static InputException severalImages(Path file) {
    return new InputException(
        file
            + " has several pages or frames. Name that file itself, or keep one image in each"
            + " file.");
  }

  private static <T> T read(Path file, ImageStack.Visitor<T> visitor) throws IOException {
    ImageTags tags = ImageTags.read(file);
    if (tags.tiff()) {
      try (TiffFile tiff = new TiffFile(file)) {
        if (tiff.count() > 1 || Hyperstack.hidesPages(tiff.description(), 1)) {
          throw severalImages(file);
        }
        return tiff.visit(0, visitor);
      }
    }
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw Damage.of(file, "it is not an image");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in, false, true);
        if (reader.getFormatName().equalsIgnoreCase("gif") && reader.getNumImages(true) > 1) {
          throw severalImages(file);
        }
        // A JPEG that is cut off is filled with grey, with no more than a warning.
        List<String> warnings = new ArrayList<>();
        IIOReadWarningListener listener = (source, warning) -> warnings.add(warning);
        reader.addIIOReadWarningListener(listener);
        T result = visitor.apply(new StoredImage(reader, 0, tags.orientation(), file));
        if (warnings.stream()
            .anyMatch(Pattern.compile("(?i)truncated|corrupt|premature").asPredicate())) {
          throw Damage.of(file, warnings.get(0));
        }
        return result;
      } finally {
        reader.dispose();
      }
    }
  }
}
