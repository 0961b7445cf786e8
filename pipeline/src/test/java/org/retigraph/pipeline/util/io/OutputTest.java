package org.retigraph.pipeline.util.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.Recordings;

class OutputTest {
  @TempDir Path folder;

  @Test
  void textNeverStartsAFormulaAndNumbersStayNumbersInAnyLocale() throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try (CsvFile csv = new CsvFile(folder.resolve("t.csv"), "=a", "b", "c", "d", "e")) {
      csv.row("@SUM(1,2)", " -2+3", -0.5, Double.NaN, "Zelle ü");
    } finally {
      Locale.setDefault(before);
    }
    assertThat(Files.readAllLines(folder.resolve("t.csv")))
        .containsExactly("'=a,b,c,d,e", "\"'@SUM(1,2)\",' -2+3,-0.5,,Zelle ü");
  }

  @Test
  void namesAreHarmlessAndDistinctOnAnyFileSystem() {
    UniqueNames names = new UniqueNames();
    assertThat(List.of(names.of("../a b", "--x"), names.of("A:B", "x"), names.of("…")))
        .containsExactly("a-b_x", "A-B_x-2", "x");
  }

  @Test
  void aFullDiskHarmsNoEarlierResultAndLeavesNoLitter() throws IOException {
    Path out = folder.resolve("out");
    new OutputFolder(out, "run", List.of(), Overwrite.UNCHANGED)
        .write(partial -> Files.writeString(partial.resolve("a"), "old"));
    AtomicFile.write(folder.resolve("file"), partial -> Files.writeString(partial, "old"));
    Writing failing =
        partial -> {
          Files.writeString(Files.isDirectory(partial) ? partial.resolve("a") : partial, "half");
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(
            () -> new OutputFolder(out, "run", List.of(), Overwrite.UNCHANGED).write(failing))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("No space left", "unharmed");
    assertThatThrownBy(() -> AtomicFile.write(folder.resolve("file"), failing))
        .isInstanceOf(InputException.class);
    assertThat(
            List.of(Files.readString(out.resolve("a")), Files.readString(folder.resolve("file"))))
        .containsOnly("old");
    assertThat(folder.toFile().list()).containsOnly("out", "file");
  }

  @Test
  void aFolderThatChangesDuringTheWorkCostsNeitherItNorTheNewResult() throws IOException {
    Path out = folder.resolve("out");
    new OutputFolder(out, "run", List.of(), Overwrite.UNCHANGED)
        .write(partial -> Files.writeString(partial.resolve("a"), "old"));
    Writing meanwhile =
        partial -> {
          Files.writeString(partial.resolve("a"), "new");
          Files.writeString(out.resolve("b"), "mine");
        };
    assertThatThrownBy(
            () -> new OutputFolder(out, "run", List.of(), Overwrite.UNCHANGED).write(meanwhile))
        .hasMessageContaining("The new result is in " + out + "-");
    assertThat(
            Folders.files(folder).stream().filter(file -> file.endsWith("a")).map(Recordings::text))
        .containsExactlyInAnyOrder("old", "new");

    new OutputFolder(out, "run", List.of(), Overwrite.FORCED)
        .write(partial -> Files.writeString(partial.resolve("b"), "ours"));
    assertThat(out.resolve("earlier-b")).hasContent("mine");
  }

  @Test
  void onlyAResultOfTheSameKindThatHoldsNoInputIsReplaced() throws IOException {
    Path out = folder.resolve("out");
    new OutputFolder(out, "simulation", List.of(), Overwrite.UNCHANGED)
        .write(partial -> Files.writeString(partial.resolve("a"), "old"));
    assertThatThrownBy(() -> new OutputFolder(out, "run", List.of(), Overwrite.UNCHANGED))
        .hasMessageContaining("another kind");
    assertThatThrownBy(
            () ->
                new OutputFolder(out, "simulation", List.of(out.resolve("a")), Overwrite.UNCHANGED))
        .hasMessageContaining("holds the input");
    new OutputFolder(
            Files.createSymbolicLink(folder.resolve("link"), out),
            "simulation",
            List.of(),
            Overwrite.UNCHANGED)
        .write(partial -> Files.writeString(partial.resolve("b"), "new"));
    assertThat(out.toFile().list()).containsOnly("b", ".retigraph-files");
  }

  @Test
  void aResultThatAKillLeftAsideComesBack() throws IOException {
    Path out = folder.resolve("out");
    new OutputFolder(out, "run", List.of(), Overwrite.UNCHANGED)
        .write(partial -> Files.writeString(partial.resolve("a"), "old"));
    Files.move(out, folder.resolve(".out.retigraph-previous"));
    assertThat(new OutputFolder(out, "run", List.of(), Overwrite.UNCHANGED)).isNotNull();
    assertThat(out.resolve("a")).hasContent("old");
  }
}
