package org.retigraph.extractors.checkpoint;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** PyTorch's format since 1.6: one folder with {@code data.pkl} and a file for each storage. */
final class ZipArchive implements Archive {
  private static final String PICKLE = "data.pkl";

  private final ZipFile zip;

  ZipArchive(Path file) throws IOException {
    // Latin-1 accepts any bytes in a name, and the names that matter are ASCII.
    zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
  }

  @Override
  public Object root() throws IOException {
    try (InputStream stream = open(PICKLE)) {
      return new Unpickler(Archive.readUpTo(stream, MOST_BYTES)).read();
    }
  }

  @Override
  public ByteBuffer read(Storage storage, long from, int count) throws IOException {
    try (InputStream stream = open("data/" + storage.key())) {
      return Archive.readExactly(stream, from, count);
    }
  }

  /** Opens an entry by its name below the top folder, which can have any name. */
  private InputStream open(String name) throws IOException {
    try {
      ZipEntry entry =
          zip.stream()
              .filter(
                  each -> each.getName().substring(each.getName().indexOf('/') + 1).equals(name))
              .findFirst()
              .orElseThrow(() -> new IOException("a part of its archive is missing"));
      return zip.getInputStream(entry);
    } catch (IllegalArgumentException e) {
      throw new IOException("its archive has a malformed entry", e);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
