package org.retigraph.pipeline.experiment;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.retigraph.extractors.InputException;

/**
 * How the paths of an experiment are read from text and written back, so that a folder of data and
 * results can be moved or shared.
 *
 * @param base the folder that relative paths start from
 * @param downloads the folder that {@code retigraph fetch} fills
 */
record Locations(Path base, Path downloads) {
  private static final String DOWNLOADS = "@downloads/";

  Path read(String text) {
    if (text.startsWith(DOWNLOADS)) {
      return whole(downloads.resolve(text.substring(DOWNLOADS.length())));
    }
    // If the base was reached through a link, ".." may mean the link's parent or the folder's.
    Path byName = whole(base.resolve(text));
    Path byFolder = base.resolve(text).toAbsolutePath();
    if (!text.startsWith("..") || !Files.exists(byFolder)) {
      return byName;
    }
    try {
      Path real = whole(base.toRealPath().resolve(text));
      if (!Files.exists(byName)) {
        return real;
      }
      if (!Files.isSameFile(byName, byFolder)) {
        throw new InputException(
            "'" + text + "' could be " + byName + " or " + real + ". Write the whole path.");
      }
      return byName;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Relative, unless the file and the base have nothing in common but the root. */
  String write(Path file) {
    if (file.startsWith(whole(downloads))) {
      return DOWNLOADS + withSlashes(whole(downloads).relativize(file));
    }
    boolean related =
        file.getNameCount() > 1
            && Objects.equals(file.getRoot(), base.getRoot())
            && file.getName(0).equals(base.getName(0));
    return related ? withSlashes(base.relativize(file)) : file.toString();
  }

  private static String withSlashes(Path relative) {
    return relative.toString().replace(File.separatorChar, '/');
  }

  private static Path whole(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
