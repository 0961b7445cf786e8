package org.retigraph.pipeline.input.spikes;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.retigraph.pipeline.input.array.Format;

/** What pynapple saves beside its times. */
final class Pynapple {
  /** Columns about units or trials, such as quality or stimulus, as a pickled dictionary. */
  static final String METADATA = "_metadata";

  /** How a pickled array ends if its one element is an empty dictionary. */
  private static final Pattern EMPTY = Pattern.compile("(?s).*\\}(q.|\\x94)?at(q.|\\x94)?b\\.");

  private static final int MOST_BYTES_IF_EMPTY = 1024;

  private Pynapple() {}

  /** The pickle is never run, so nothing is known of it but whether it is empty. */
  static boolean hasMetadata(Path file) {
    if (!Format.of(file).equals(Optional.of(Format.NPZ))) {
      return false;
    }
    try (ZipFile zip = new ZipFile(file.toFile())) {
      ZipEntry entry = zip.getEntry(METADATA + ".npy");
      if (entry == null) {
        return false;
      }
      try (InputStream in = zip.getInputStream(entry)) {
        byte[] start = in.readNBytes(MOST_BYTES_IF_EMPTY);
        return !EMPTY.matcher(new String(start, StandardCharsets.ISO_8859_1)).matches();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The time outside a time support, whose intervals are given in order, in seconds. */
  static Gaps outside(double[] starts, double[] ends, SpikeTimes spikes) {
    if (starts.length == 0 || starts.length != ends.length) {
      return Gaps.NONE;
    }
    double[] edges =
        IntStream.range(0, 2 * starts.length)
            .mapToDouble(k -> (k % 2 == 0 ? starts : ends)[k / 2])
            .toArray();
    // Unless it is given one, pynapple takes the time from the first spike to the last.
    DoubleSummaryStatistics all = SpikeTimes.statistics(spikes.times());
    if (edges[0] >= all.getMin() && edges[edges.length - 1] <= all.getMax()) {
      edges[0] = Double.NEGATIVE_INFINITY;
      edges[edges.length - 1] = Double.MAX_VALUE;
    }
    return new Gaps(
        IntStream.range(0, spikes.cells().size())
            .boxed()
            .flatMap(cell -> Gaps.outside(edges, cell).stream())
            .toList());
  }
}
