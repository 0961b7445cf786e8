package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;

/** No command replaces a user's work unless it is forced to. */
class OverwriteTest {
  @TempDir Path folder;

  private Cli run(Path out, Object... more) {
    return Cli.run(
        "run",
        Recordings.QUICK,
        Recordings.movie(folder),
        "--model",
        "ridge",
        "--no-cache",
        "--out",
        out,
        List.of(more));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scores.csv", "experiment.yaml"})
  void anEditedResultIsKeptUnlessForced(String name) throws IOException {
    Path out = folder.resolve("out");
    run(out).succeeded();
    run(out).succeeded();
    Path edited = Files.writeString(out.resolve(name), "# mine", StandardOpenOption.APPEND);
    run(out).refused(name, "has been changed", "--force");
    assertThat(edited).content().endsWith("# mine");
    run(out, "--force").succeeded();
    assertThat(edited).content().doesNotContain("# mine");
  }

  @Test
  void aTableThatOnlyLooksLikeOursIsKeptUnlessForced() throws IOException {
    run(folder.resolve("out")).succeeded();
    List<Object> predict =
        List.of(
            "predict",
            folder.resolve("out/models/any_pixels_ridge.model"),
            folder.resolve("movie.npy"),
            "--no-cache",
            "--out");
    Path mine = Files.writeString(folder.resolve("mine.csv"), "frame,score,comment\n1,2,good\n");
    Cli.run(predict, mine).refused("mine.csv", "--force");
    assertThat(mine).content().contains("good");
    Cli.run(predict, mine, "--force").succeeded();
    Cli.run(predict, mine).succeeded();
    Cli.run(predict, folder.resolve("movie.npy"), "--force").refused("is an input");
    Path description = Files.writeString(folder.resolve("movie.json"), "{}");
    Cli.run(predict, description, "--force").refused("belongs to an input");
    assertThat(description).hasContent("{}");
  }

  @Test
  void forceKeepsWhatWasAddedToAResult() throws IOException {
    Path out = folder.resolve("out");
    run(out).succeeded();
    Path notes =
        Files.writeString(Files.createDirectory(out.resolve("mine")).resolve("notes.txt"), "mine");
    run(out, "--force").succeeded();
    assertThat(notes).hasContent("mine");
    run(out).refused("mine/notes.txt");
  }

  @Test
  void aResultWithoutChecksumsYieldsOnlyToForce() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Files.writeString(out.resolve(".retigraph-files"), "run\nold.csv\n");
    Path old = Files.writeString(out.resolve("old.csv"), "old");
    run(out).refused("old.csv", "--force");
    run(out, "--force").succeeded();
    assertThat(old).doesNotExist();
  }

  @Test
  void anArrayBesideAnOldDescriptionIsKept() throws IOException {
    Path counts = folder.resolve("counts.npy");
    List<Object> bin =
        List.of(
            "bin", Recordings.movie(folder).get(3), "--frames", Recordings.FRAMES, "--out", counts);
    Cli.run(bin).succeeded();
    Cli.run(bin).succeeded();
    Cli.run(
            "extract",
            folder.resolve("movie.npy"),
            "--extractor",
            "pixels",
            "--set",
            "pixels.window=2",
            "--no-cache",
            "--out",
            counts)
        .refused("another kind", "spike counts");
    byte[] mine = Files.readAllBytes(Recordings.npy(counts, new double[] {1, 2}, 2));
    Cli.run(bin).refused("counts.npy", "has been changed");
    assertThat(counts).hasBinaryContent(mine);
  }

  @Test
  void forceNeverEmptiesAFolderThatWasNoResult() throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    Path thesis = Files.writeString(home.resolve("thesis.tex"), "mine");
    run(home, "--force").refused("thesis.tex");
    assertThat(thesis).hasContent("mine");
  }

  @Test
  void aPlaceWhereNothingCanBeWrittenIsRefused() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("gone"));
    run(link).refused("leads nowhere");
    run(link.resolve("below")).refused("leads nowhere");
    run(folder.resolve("movie.npy/below")).refused("not a writable folder");
  }
}
