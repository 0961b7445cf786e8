package org.retigraph.pipeline.cli;

import java.io.IOException;
import java.time.Duration;
import org.retigraph.pipeline.input.fetch.Download;
import org.retigraph.pipeline.input.fetch.Fetcher;
import org.retigraph.pipeline.input.fetch.Proxies;
import org.retigraph.pipeline.input.fetch.Published;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "fetch", description = "Download published data or weights into the cache folder.")
final class FetchCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "fish-movie, mnist or slowfast-r50.")
  String name = "";

  @Override
  void run(Call call) throws IOException {
    Published published = Published.named(name);
    Fetcher fetcher =
        new Fetcher(
            call.workspace().downloads(),
            Duration.ofSeconds(30),
            new Proxies(System.getenv()),
            call.workspace().progress());
    for (Download download : published.files()) {
      call.out().println(fetcher.fetch(download));
    }
    call.err().println(published.credit());
  }
}
