package org.retigraph.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Other programs that tests call. Where one is not installed, the calling test is skipped. */
public final class Programs {
  private Programs() {}

  public static Path find(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> abort("skipped: the " + name + " command is not installed"));
  }

  /** Runs ffmpeg in a folder, and returns the file that it wrote there. */
  public static Path ffmpeg(Path folder, String arguments, String output)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(find("ffmpeg").toString()));
    command.addAll(List.of(("-y -nostdin -v error " + arguments).split(" ")));
    command.add(output);
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(log).isZero();
    return folder.resolve(output);
  }
}
