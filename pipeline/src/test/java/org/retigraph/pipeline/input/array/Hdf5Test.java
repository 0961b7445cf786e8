package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.io.Source;

/** Compares with what h5py reads from the files that {@code make_chunked.py} writes. */
class Hdf5Test {
  private static final Path SAMPLE = Samples.resource("chunked.h5");

  static List<Path> files() throws IOException {
    String folder = System.getenv("RETIGRAPH_HDF5");
    try (Stream<Path> files = folder == null ? Stream.of(SAMPLE) : Files.list(Path.of(folder))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void everyDatasetIsReadExactlyOrRefusedWithItsCause(Path file) {
    if (NumberedFiles.name(file).matches("latest_(?!plain).*")) {
      assertThatThrownBy(() -> ArrayFiles.variables(Source.of(file)))
          .hasMessageContaining("libver='latest'")
          .hasMessageNotContaining("damaged");
      return;
    }
    try (HdfFile hdf = new HdfFile(file)) {
      assertThat(ArrayFiles.variables(Source.of(file)))
          .hasSizeGreaterThan(15)
          .allSatisfy(variable -> compare(Source.of(file), variable, hdf));
    }
  }

  private static void compare(Source source, Variable variable, HdfFile hdf) {
    String filter = variable.name().split("_", -1)[1];
    if (Set.of("szip", "scaleoffset").contains(filter)) {
      assertThatThrownBy(() -> ArrayFiles.numbers(source, variable))
          .hasMessageContainingAll("filter " + filter, "h5repack")
          .hasMessageNotContaining("damaged");
      return;
    }
    NumericArray array = ArrayFiles.numbers(source, variable);
    double[] all = array.readAll(source);
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * all.length);
    bytes.asDoubleBuffer().put(all);
    assertThat(HexFormat.of().formatHex(Digest.algorithm("SHA-1").digest(bytes.array())))
        .as(variable.name())
        .isEqualTo(hdf.getChild(variable.name()).getAttribute("sha1").getData());
    NumericArray twin =
        new LookupArray(array.shape(), false, LookupArray.Type.OTHER, at -> all[(int) at]);
    for (int axis = array.shape().length - 1; axis >= 0; axis--) {
      int to = Math.min(4, array.shape()[axis]);
      assertThat(array.read(axis, 1, to)).as(variable.name()).isEqualTo(twin.read(axis, 1, to));
    }
  }

  @Test
  void aChangedByteFailsItsChecksum(@TempDir Path folder) throws IOException {
    String name = "grow-last_fletcher_0_all";
    double[] row = ArrayFiles.open(Samples.named(SAMPLE, name)).readAll(name);
    ByteBuffer stored =
        ByteBuffer.allocate(12).putInt((int) row[0]).putInt((int) row[1]).putInt((int) row[2]);
    byte[] bytes = Files.readAllBytes(SAMPLE);
    bytes[
        new String(bytes, StandardCharsets.ISO_8859_1)
            .indexOf(new String(stored.array(), StandardCharsets.ISO_8859_1))]++;
    Source changed = Samples.named(Files.write(folder.resolve("changed.h5"), bytes), name);
    assertThatThrownBy(() -> ArrayFiles.open(changed).readAll(name))
        .hasMessageContaining("checksum is wrong");
  }
}
