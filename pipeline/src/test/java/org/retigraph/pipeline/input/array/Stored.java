package org.retigraph.pipeline.input.array;

import io.jhdf.api.DatasetCreationOptions;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.pipeline.util.io.Source;
import us.hebi.matlab.mat.format.Mat5;

/** The numbers 0 to 59 in each format: as (3, 4, 5) or, where it has two axes, as (12, 5). */
enum Stored {
  NPY,
  NPY_FORTRAN,
  NPZ,
  MAT5,
  MAT5_FIELD,
  MAT73_PLAIN,
  MAT73_CHUNKED,
  HDF5_PLAIN,
  HDF5_CHUNKED,
  IDX,
  IDX_GZIPPED,
  TIFF,
  IMAGES,
  TEXT,
  TABLE,
  FEATURE_FOLDER;

  private static final int[] CUBE = {3, 4, 5};
  private static final double[] RAMP = Samples.ramp(60);

  int[] shape() {
    return Set.of(TEXT, TABLE, FEATURE_FOLDER).contains(this) ? new int[] {12, 5} : CUBE.clone();
  }

  Source write(Path folder) throws IOException {
    Path file = folder.resolve("sample");
    return switch (this) {
      case NPY -> Source.of(Files.write(file, Samples.npy(RAMP, CUBE)));
      case NPY_FORTRAN -> Source.of(Files.write(file, fortran()));
      case NPZ ->
          Samples.named(
              Files.write(
                  file, Samples.zip(Map.of("a.npy", Samples.npy(RAMP), "b.npy", fortran()))),
              "b");
      case MAT5 ->
          Source.of(
              Samples.mat(
                  file, Map.of("a", Samples.matrix(RAMP, CUBE), "rate", Mat5.newScalar(60))));
      case MAT5_FIELD ->
          Samples.named(
              Samples.mat(
                  file,
                  Map.of(
                      "a",
                      Mat5.newStruct()
                          .set("b", Mat5.newStruct().set("c", Samples.matrix(RAMP, CUBE))))),
              "a.b.c");
      case MAT73_PLAIN ->
          Samples.named(Files.copy(Samples.resource("version73.mat"), file), "stimulus.plain");
      case MAT73_CHUNKED ->
          Samples.named(Files.copy(Samples.resource("version73.mat"), file), "stimulus/chunked");
      case HDF5_PLAIN -> hdf5(file, DatasetCreationOptions.DEFAULT);
      case HDF5_CHUNKED ->
          hdf5(
              file,
              DatasetCreationOptions.builder()
                  .chunkDimensions(2, 3, 2)
                  .shuffle()
                  .deflate()
                  .build());
      case IDX -> Source.of(Files.write(file, Samples.idx(RAMP, CUBE)));
      case IDX_GZIPPED -> Source.of(Files.write(file, Samples.gzip(Samples.idx(RAMP, CUBE))));
      case TIFF -> Source.of(Samples.tiff(file, List.of(page(0), page(1), page(2))));
      case IMAGES -> images(file);
      case TEXT -> Source.of(Files.writeString(file, "# saved by NumPy\n" + rows("   %.7e", "")));
      case TABLE -> Source.of(Files.writeString(file, "a;b;c;d;e\n" + rows("%.0f,0", ";")));
      case FEATURE_FOLDER -> features(file);
    };
  }

  private static byte[] fortran() {
    double[] stored = Samples.rowMajor(RAMP, new int[] {5, 4, 3}, true);
    return new String(Samples.npy(stored, CUBE), StandardCharsets.ISO_8859_1)
        .replace("False", "True ")
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  private static Source hdf5(Path file, DatasetCreationOptions options) {
    short[][][] values = new short[3][4][5];
    for (short i = 0; i < RAMP.length; i++) {
      values[i / 20][i / 5 % 4][i % 5] = i;
    }
    return Samples.named(
        Samples.hdf5(file, hdf -> hdf.putGroup("a").putDataset("b", values, options)), "/a/b");
  }

  private static BufferedImage page(int page) {
    return Samples.image(BufferedImage.TYPE_BYTE_GRAY, 5, 4, 20 * page);
  }

  private static Source images(Path folder) throws IOException {
    for (int page = 0; page < 3; page++) {
      Samples.png(folder.resolve("frame" + (page + 9) + ".png"), page(page));
    }
    return Source.of(folder);
  }

  private static String row(int row, String format, String separator) {
    return Arrays.stream(RAMP, 5 * row, 5 * row + 5)
        .mapToObj(value -> String.format(Locale.ROOT, format, value))
        .collect(Collectors.joining(separator, "", "\n"));
  }

  private static String rows(String format, String separator) {
    return IntStream.range(0, 12)
        .mapToObj(row -> row(row, format, separator))
        .collect(Collectors.joining());
  }

  private static Source features(Path folder) throws IOException {
    Files.createDirectory(folder);
    for (int frame = 0; frame < 12; frame++) {
      Files.writeString(folder.resolve("fv_" + frame + ".csv"), row(frame, "%.18e", "\n"));
    }
    return Source.of(folder);
  }
}
