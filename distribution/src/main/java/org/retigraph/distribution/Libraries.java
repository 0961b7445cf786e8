package org.retigraph.distribution;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/**
 * Fills the archive's {@code lib} with the jars, less their native code for other platforms. It
 * runs during the build. The wheel is made from the archive, so it holds the same.
 */
public final class Libraries {
  private Libraries() {}

  /** The arguments are a file with the class path, the platform's name, and the folder to fill. */
  public static void main(String[] args) throws IOException {
    Platform platform = Platform.named(args[1]);
    Path folder = Path.of(args[2]);
    FileUtils.cleanDirectory(Files.createDirectories(folder).toFile());
    for (String entry : Files.readString(Path.of(args[0])).split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      // Two jars of one name are an error here, where otherwise one would be lost.
      copy(jar, Files.createFile(folder.resolve(jar.getFileName())), platform);
    }
  }

  /** Entries are copied as they are compressed, which takes next to no time. */
  private static void copy(Path jar, Path copy, Platform platform) throws IOException {
    try (ZipFile in = ZipFile.builder().setPath(jar).get();
        ZipArchiveOutputStream out = new ZipArchiveOutputStream(copy)) {
      in.copyRawEntries(out, entry -> platform.needs(entry.getName()));
    }
  }
}
