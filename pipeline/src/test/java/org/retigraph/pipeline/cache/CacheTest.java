package org.retigraph.pipeline.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.util.io.Folders;

class CacheTest {
  @TempDir static Path inputs;
  @TempDir Path folder;

  private static List<Object> recording;

  @BeforeAll
  static void runUndisturbed() {
    DMatrixRMaj pixels = Recordings.smoothNoise(3000, 32 * 32, 2, 1);
    recording =
        List.of(
            "run",
            "--movie",
            Recordings.npy(inputs.resolve("movie.npy"), pixels.data, 3000, 32, 32),
            "--spikes",
            Recordings.spikes(inputs, Recordings.driven(pixels, 2, 2, 2)),
            "--set",
            "dog.grid=4",
            "--set",
            "bglr.mu-fraction=0.3",
            "--set",
            "graph.pool=300",
            Recordings.QUICK);
    Cli.run(recording, "--no-cache", "--threads", "1", "--out", inputs.resolve("undisturbed"))
        .succeeded();
  }

  private List<Object> options(String out) {
    return List.of(recording, "--cache", folder.resolve("cache"), "--out", folder.resolve(out));
  }

  private void assertUndisturbed(String out) {
    assertThat(folder.resolve(out).resolve("predictions.csv"))
        .hasSameBinaryContentAs(inputs.resolve("undisturbed/predictions.csv"));
    assertThat(folder.resolve(out).resolve("models/any_dog_bglr.model"))
        .hasSameBinaryContentAs(inputs.resolve("undisturbed/models/any_dog_bglr.model"));
  }

  private List<Path> entries() throws IOException {
    return Folders.files(folder.resolve("cache/stages"));
  }

  @Test
  void reusesWhatItCanRecomputesWhatIsDamagedAndClearsOnlyItsOwn() throws IOException {
    assertThat(Cli.run(options("out")).succeeded().err()).doesNotContain("Reused");
    assertThat(Cli.run(options("out")).succeeded().err())
        .contains(
            "chunks of features, 6",
            "fits, 4",
            "; models, 1",
            "explanations, 1",
            "sets of triggered averages, 1");
    assertUndisturbed("out");
    for (Path entry : entries()) {
      byte[] bytes = Files.readAllBytes(entry);
      bytes[bytes.length / 2] ^= 1;
      Files.write(entry, entry.hashCode() % 2 == 0 ? bytes : Arrays.copyOf(bytes, 30));
    }
    assertThat(Cli.run(options("out")).succeeded().err())
        .contains("damaged")
        .doesNotContain("Reused");
    assertUndisturbed("out");
    assertThat(Cli.run(options("out"), "--model", "ridge").succeeded().err())
        .contains("chunks of features, 6")
        .doesNotContain("fits,");
    assertThat(Cli.run(options("out"), "--model", "ridge", "--target", "cells:1").succeeded().err())
        .doesNotContain("triggered averages");
    assertThat(
            Recordings.text(folder.resolve("out/report.html"))
                .split("Reused from the cache: chunks"))
        .hasSize(2);
    int count = entries().size();
    Path mine = Files.writeString(folder.resolve("cache/stages/mine.txt"), "mine");
    assertThat(Cli.run("cache", "--clear", "--cache", folder.resolve("cache")).out())
        .contains(" " + count + " entries");
    assertThat(entries()).containsExactly(mine);
  }

  @Test
  void keysFollowContentAndNotPathsOrTimes() throws IOException {
    Path movie = Files.copy(inputs.resolve("movie.npy"), folder.resolve("a.npy"));
    Function<Path, String> extract =
        file ->
            Cli.run(
                    "extract",
                    file,
                    "--set",
                    "dog.grid=2",
                    "--cache",
                    folder.resolve("cache"),
                    "--out",
                    folder.resolve("f.npy"))
                .succeeded()
                .err();
    assertThat(extract.apply(movie)).doesNotContain("Reused");
    assertThat(extract.apply(inputs.resolve("movie.npy"))).contains("Reused");
    var time = Files.getLastModifiedTime(movie);
    byte[] bytes = Files.readAllBytes(movie);
    bytes[bytes.length - 3] ^= 1;
    Files.setLastModifiedTime(Files.write(movie, bytes), time);
    assertThat(extract.apply(movie)).doesNotContain("Reused");
  }

  /** Kills a run as soon as a file whose path matches appears. */
  private void killWhen(String glob) throws Exception {
    Process process =
        Recordings.start(folder, inputs.resolve("log"), options("out"), "--threads", "1");
    var matcher = folder.getFileSystem().getPathMatcher("glob:" + glob);
    boolean seen = false;
    while (!seen && !process.waitFor(5, TimeUnit.MILLISECONDS)) {
      try (Stream<Path> tree = Files.walk(folder)) {
        seen = tree.anyMatch(matcher::matches);
      } catch (UncheckedIOException renamedMeanwhile) {
        seen = false;
      }
    }
    assertThat(process.destroyForcibly().waitFor()).isNotZero();
    assertThat(seen).as(Files.readString(inputs.resolve("log"))).isTrue();
  }

  @Test
  void goesOnAfterBeingKilledDuringExtractionAndDuringAWrite() throws Exception {
    killWhen("**/stages/*/[0-9a-f]*");
    killWhen("**/.out.partial-*/scores.csv");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(Cli.run(options("out")).succeeded().err()).contains("fits, 4");
    assertUndisturbed("out");
    assertThat(folder.toFile().list()).containsOnly("cache", "out");
  }

  @Test
  void twoRunsShareACache() throws Exception {
    Process first = Recordings.start(folder, folder.resolve("first.log"), options("first"));
    Process second = Recordings.start(folder, folder.resolve("second.log"), options("second"));
    assertThat(List.of(first.waitFor(), second.waitFor())).containsOnly(0);
    assertUndisturbed("first");
    assertUndisturbed("second");
  }

  @Test
  void aCacheThatCannotBeWrittenOnlyCostsTime() throws IOException {
    Files.writeString(folder.resolve("cache"), "a file");
    assertThat(Cli.run(options("out")).succeeded().err()).contains("could not be written");
    assertUndisturbed("out");
  }
}
