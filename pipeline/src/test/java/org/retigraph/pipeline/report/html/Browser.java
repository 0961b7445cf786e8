package org.retigraph.pipeline.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.retigraph.testing.Programs;

/** A headless Chromium. */
final class Browser {
  private Browser() {}

  private static final Pattern MESSAGE = Pattern.compile(":CONSOLE.*?\\] \"(.*)\", source: ");

  /** The report lies in a frame, which a script can size and reload. */
  private static final String HOST =
"""
<!DOCTYPE html><meta charset="utf-8"><iframe src="%s" style="width: 1280px; height: 800px; border: 0"></iframe>
<script>
const frame = document.querySelector("iframe");
const next = (target, event) => new Promise((done) => target.addEventListener(event, done, { once: true }));
const all = (selector) => [...frame.contentDocument.querySelectorAll(selector)];
const one = (selector) => all(selector)[0];
const say = (...words) => console.log(words.join(" "));
next(frame, "load").then(async () => { %s }).catch((error) => say(error)).finally(() => say("THE END"));
</script>
""";

  /**
   * Runs a script beside a report, with the network unreachable.
   *
   * @return each line on the console: what the script says, and any error of the page's own
   */
  static List<String> run(Path folder, Path report, String script) throws Exception {
    Path page =
        Files.writeString(folder.resolve("host.html"), HOST.formatted(report.toUri(), script));

    List<String> command =
        new ArrayList<>(
            List.of(
                Programs.find("chromium").toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + Files.createTempDirectory(folder, "profile"),
                "--enable-logging=stderr",
                "--allow-file-access-from-files",
                page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("TMPDIR", folder.toString());
    Process process = builder.start();
    CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(process::destroyForcibly);
    List<String> said = new ArrayList<>();
    // Its log ends once all its processes have, so none then writes to its profile.
    try (BufferedReader log = process.inputReader(StandardCharsets.UTF_8)) {
      log.lines()
          .map(MESSAGE::matcher)
          .filter(Matcher::find)
          .forEach(
              line -> {
                said.add(line.group(1));
                if (line.group(1).equals("THE END")) {
                  process.toHandle().destroy();
                }
              });
    }
    assertThat(said).endsWith("THE END");
    return said.subList(0, said.size() - 1);
  }
}
