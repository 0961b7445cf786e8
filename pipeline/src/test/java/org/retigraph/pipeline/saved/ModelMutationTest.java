package org.retigraph.pipeline.saved;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.input.array.Samples;

/** A saved model is an archive of arrays and descriptions, any of which may be damaged. */
class ModelMutationTest {
  @TempDir Path folder;

  @Test
  void aMutatedModelIsReadOrRefusedButNothingElse() throws IOException {
    String rows =
        IntStream.range(0, 24)
            .mapToObj(i -> i + "," + i % 5 + "," + i / 12 + "\n")
            .collect(Collectors.joining("", "a,b,label\n", ""));
    Path model = folder.resolve("model");
    Cli.run(
            "fit",
            Files.writeString(folder.resolve("table.csv"), rows),
            "--model",
            "knn",
            "--out",
            model)
        .succeeded();
    byte[] whole = Files.readAllBytes(model);
    Map<String, byte[]> entries = entries(model);
    List<String> names = List.copyOf(entries.keySet());
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int trial = 0; trial < 600; trial++) {
      // The archive's checksums catch most damage, so half of it is done before packing.
      Map<String, byte[]> changed = new TreeMap<>(entries);
      changed.compute(
          names.get(random.nextInt(names.size())), (name, bytes) -> Samples.mutated(bytes, random));
      Files.write(model, trial % 2 == 0 ? Samples.mutated(whole, random) : Samples.zip(changed));
      try {
        assertThat(ModelFile.read(model).states()).isNotEmpty();
      } catch (InputException e) {
        assertThat(e).hasMessageContaining(model.toString());
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 599);
  }

  private static Map<String, byte[]> entries(Path archive) throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return entries;
  }
}
