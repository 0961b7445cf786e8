package org.retigraph.pipeline.cli;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.cache.CacheFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cache",
    description = "Show the size of the cache of features and fits, limit it, or clear it.")
final class CacheCommand extends Subcommand {
  @Option(names = "--clear", order = 1, description = "Delete the entries; downloads stay.")
  boolean clear;

  @Option(
      names = "--limit",
      paramLabel = "GB",
      order = 2,
      description =
          "Set the size beyond which the entries used longest ago are deleted. Default: 20.")
  @Nullable Double limit;

  @Override
  void run(Call call) throws IOException {
    CacheFolder folder = new CacheFolder(cacheFolder());
    if (limit != null) {
      folder.setLimit(Math.round(limit * 1e9));
    }
    CacheFolder.Size size = folder.size();
    if (clear) {
      folder.clear();
    }
    call.out()
        .printf(
            Locale.ROOT,
            "%s %s %d entries, %.1f MB. Its limit is %s GB.%n",
            cacheFolder(),
            clear ? "was cleared of" : "holds",
            size.entries(),
            size.bytes() / 1e6,
            BigDecimal.valueOf(folder.limit(), 9).stripTrailingZeros().toPlainString());
  }
}
