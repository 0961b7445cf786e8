package org.retigraph.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.retigraph.pipeline.cli.Main;
import org.retigraph.pipeline.experiment.Cluster;

/** One run of the command line, in this process. */
public record Cli(int status, String out, String err) {
  public static Cli run(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = words(args).toArray(String[]::new);
    int status = Main.execute(Cluster.NONE, new PrintWriter(out), new PrintWriter(err), words);
    return new Cli(status, out.toString(), err.toString());
  }

  /** The arguments as text; lists, however deep, are spread out. */
  static Stream<String> words(Object... args) {
    return Arrays.stream(args)
        .flatMap(
            arg -> arg instanceof List<?> list ? words(list.toArray()) : Stream.of(arg.toString()));
  }

  /** Asserts that it went well. */
  public Cli succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  /** Asserts status 2 and one message, with no trace, that holds all the words. */
  public void refused(String... words) {
    assertThat(status).as(err).isEqualTo(2);
    assertThat(err.lines().filter(line -> line.startsWith("retigraph: ")))
        .singleElement()
        .asString()
        .contains(words);
    assertThat(err).doesNotContain("\tat ");
  }
}
