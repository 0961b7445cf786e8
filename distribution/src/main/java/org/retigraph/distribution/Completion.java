package org.retigraph.distribution;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.retigraph.pipeline.cli.Main;
import picocli.AutoComplete;

/** Writes the archive's completion script for Bash and Zsh. It runs during the build. */
public final class Completion {
  private Completion() {}

  /** The one argument is the file to write. */
  public static void main(String[] args) throws IOException {
    Files.writeString(Path.of(args[0]), AutoComplete.bash("retigraph", Main.commandLine()));
  }
}
