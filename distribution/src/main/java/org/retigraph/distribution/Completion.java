package org.retigraph.distribution;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.retigraph.pipeline.cli.Main;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the archive's completion script for Bash and Zsh. It runs during the build. */
public final class Completion {
  private Completion() {}

  /** The one argument is the file to write. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Files.writeString(Path.of(args[0]), AutoComplete.bash("retigraph", commandLine()));
  }

  /** The commands get some options only at run time, and are no part of the public API. */
  private static CommandLine commandLine() throws ReflectiveOperationException {
    CommandLine line = new CommandLine(Main.class);
    for (Object command : (List<?>) accessible(Main.class, "subcommands").invoke(null)) {
      Class<?> base = Class.forName(Main.class.getPackageName() + ".Subcommand");
      line.addSubcommand(accessible(base, "commandLine").invoke(command));
    }
    return line;
  }

  private static Method accessible(Class<?> type, String name) throws NoSuchMethodException {
    Method method = type.getDeclaredMethod(name);
    method.setAccessible(true);
    return method;
  }
}
