package org.retigraph.pipeline.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.DataException;
import org.retigraph.pipeline.experiment.Cluster;
import org.retigraph.pipeline.util.Release;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code retigraph} command. Exit status: 0, 2 for the user's mistake, 1 for ours. */
@Command(
    name = "retigraph",
    mixinStandardHelpOptions = true,
    synopsisSubcommandLabel = "COMMAND",
    description = "Predicts retinal spikes from a stimulus movie, and shows from what in it.")
public final class Main {
  private static final int USER_ERROR = 2;

  private Main() {}

  public static void main(String[] args) {
    System.exit(execute(Cluster.NONE, args));
  }

  /** Runs one command line on the process's own streams, and returns its exit status. */
  public static int execute(Cluster cluster, String... args) {
    return execute(
        cluster,
        new PrintWriter(System.out, true, StandardCharsets.UTF_8),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8),
        args);
  }

  public static int execute(Cluster cluster, PrintWriter out, PrintWriter err, String... args) {
    CommandLine line = commandLine().setOut(out).setErr(err);
    try {
      CommandLine.ParseResult parsed = line.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return 0;
      }
      if (!parsed.hasSubcommand()) {
        line.usage(err);
        return USER_ERROR;
      }
      ((Subcommand) parsed.subcommand().commandSpec().userObject())
          .execute(parsed.subcommand(), cluster, out, err);
      return 0;
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      // Our own exceptions may wrap a linker error, so that is looked for first.
      Optional<String> advice = MissingLibrary.advice(e).or(() -> advice(e));
      err.println(
          "retigraph: "
              + advice.orElse(
                  "this is a fault in Retigraph. Please report it with the trace below."));
      if (advice.isEmpty()) {
        e.printStackTrace(err);
      }
      return advice.isPresent() ? USER_ERROR : 1;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** The commands and their options, as for making a completion script. */
  public static CommandLine commandLine() {
    CommandLine line = new CommandLine(new Main());
    line.getCommandSpec().version("retigraph " + Release.version());
    subcommands().forEach(command -> line.addSubcommand(command.commandLine()));
    return line.setExpandAtFiles(false).setUsageHelpWidth(100);
  }

  private static List<Subcommand> subcommands() {
    return List.of(
        new DemoCommand(),
        new RunCommand(),
        new SweepCommand(),
        new CompareCommand(),
        new ExtractCommand(),
        new FitCommand(),
        new PredictCommand(),
        new SampleCommand(),
        new ExplainCommand(),
        new CellsCommand(),
        new DecodeCommand(),
        new BinCommand(),
        new InspectCommand(),
        new SimulateCommand(),
        new FetchCommand(),
        new ListCommand(),
        new CacheCommand());
  }

  /** The message for a failure that the user can mend. */
  private static Optional<String> advice(Throwable failure) {
    if (failure instanceof InputException || failure instanceof DataException) {
      return Optional.ofNullable(failure.getMessage());
    }
    if (failure instanceof ParameterException wrong) {
      List<String> near =
          wrong instanceof UnmatchedArgumentException unmatched
              ? unmatched.getSuggestions()
              : List.of();
      String hint = near.isEmpty() ? "" : " Did you mean " + String.join(" or ", near) + "?";
      return Optional.of(
          wrong.getMessage()
              + "."
              + hint
              + " See '"
              + wrong.getCommandLine().getCommandSpec().qualifiedName()
              + " --help'.");
    }
    if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      return Optional.of(
          "A file could not be used ("
              + failure.getMessage()
              + "). Check its path and its permissions.");
    }
    if (failure instanceof OutOfMemoryError) {
      return Optional.of(
          "Java ran out of its "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB of memory; earlier results are unharmed. Lower --threads, use fewer features,"
              + " or allow more, as in JAVA_OPTS=-Xmx16g.");
    }
    return Optional.empty();
  }
}
