package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.retigraph.extractors.InputException;

/** Adds up what is about to be written to each disk, and refuses what cannot fit. */
public final class DiskSpace {
  private final Map<FileStore, Long> needed = new HashMap<>();

  /**
   * Counts some more bytes for a file or a folder, which need not exist yet.
   *
   * @param cure a sentence that says how to put them elsewhere
   */
  public void require(Path place, long bytes, String cure) {
    Path existing = place.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    try {
      FileStore disk = Files.getFileStore(existing);
      long all = needed.merge(disk, bytes, Long::sum);
      // Some network disks state no size at all, and a cache that cannot be written is passed over.
      if (all > disk.getUsableSpace() && disk.getTotalSpace() > 0 && Files.isWritable(existing)) {
        throw new InputException(
            String.format(
                Locale.ROOT,
                "The features need %,.0f MB, but the disk of %s has only %,.0f MB free. Ask for"
                    + " fewer features or frames, as with movie.crop, movie.shrink or"
                    + " protocol.frames. %s",
                Math.ceil(all / 1e6),
                place,
                Math.floor(disk.getUsableSpace() / 1e6),
                cure));
      }
    } catch (IOException unknownDisk) {
      // Writing to it will tell.
    }
  }
}
