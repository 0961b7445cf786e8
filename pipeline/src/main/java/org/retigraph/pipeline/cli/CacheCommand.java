package org.retigraph.pipeline.cli;

import java.io.IOException;
import java.util.Locale;
import org.retigraph.pipeline.cache.Cache;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cache",
    description = "Show the size of the cache of features and fits, or clear it.")
final class CacheCommand extends Subcommand {
  @Option(names = "--clear", order = 1, description = "Delete the entries; downloads stay.")
  boolean clear;

  @Override
  void run(Call call) throws IOException {
    Cache entries = Cache.in(cacheFolder());
    Cache.Size size = entries.size();
    if (clear) {
      entries.clear();
    }
    call.out()
        .printf(
            Locale.ROOT,
            "%s %s %d entries, %.1f MB.%n",
            cacheFolder(),
            clear ? "was cleared of" : "holds",
            size.entries(),
            size.bytes() / 1e6);
  }
}
