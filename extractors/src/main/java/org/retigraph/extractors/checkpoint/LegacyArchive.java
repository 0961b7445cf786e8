package org.retigraph.extractors.checkpoint;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * PyTorch's older format. Five pickles (a magic number, a version, system facts, the saved object
 * and the storages' keys) are followed by each storage as a 64-bit length and its elements.
 */
final class LegacyArchive implements Archive {
  private static final BigInteger MAGIC = new BigInteger("1950a86a20f9469cfc6c", 16);

  private final Path file;
  private final Object root;

  /** Where each storage's length is in the file, in bytes. */
  private final Map<String, Long> starts = new HashMap<>();

  LegacyArchive(Path file) throws IOException {
    this.file = file;
    ByteBuffer head;
    try (InputStream stream = Files.newInputStream(file)) {
      head = Archive.readUpTo(stream, MOST_BYTES);
    }
    if (!head.hasRemaining()
        || head.get(0) != (byte) 0x80
        || !MAGIC.equals(new Unpickler(head).read())) {
      throw new IOException("torch.save did not write it");
    }
    new Unpickler(head).read();
    new Unpickler(head).read();
    Unpickler saved = new Unpickler(head);
    root = saved.read();
    Map<String, Long> sizes = new HashMap<>();
    for (Pickled.Persistent reference : saved.references()) {
      Storage storage = Storage.of(reference);
      sizes.put(storage.key(), storage.bytes());
    }
    List<Object> keys = Pickled.itemsOf(new Unpickler(head).read(), 0);
    long position = head.position();
    long end = Files.size(file);
    for (Object item : keys) {
      String key = Pickled.as(String.class, item);
      starts.put(key, position);
      position += Long.BYTES + Pickled.as(Long.class, sizes.get(key));
      if (position > end) {
        throw new EOFException();
      }
    }
  }

  @Override
  public Object root() {
    return root;
  }

  @Override
  public ByteBuffer read(Storage storage, long from, int count) throws IOException {
    long start = Pickled.as(Long.class, starts.get(storage.key()));
    try (InputStream stream = Files.newInputStream(file)) {
      if (Archive.readExactly(stream, start, Long.BYTES).getLong() != storage.length()) {
        throw new IOException("it gives two different lengths for one array");
      }
      return Archive.readExactly(stream, from, count);
    }
  }

  /** No file stays open between calls. */
  @Override
  public void close() {}
}
