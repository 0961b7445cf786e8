package org.retigraph.extractors;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.openlca.npy.Npy;
import org.openlca.npy.NpyArray;
import org.retigraph.testing.ReferenceData;

/** Reads other programs' inputs and outputs from {@link ReferenceData}. */
public final class ReferenceArrays {
  private ReferenceArrays() {}

  /** A .npy array, cut along its first axis; a 1-D array is one row. */
  public static float[][] rows(String name) {
    NpyArray<?> array = read(name);
    float[] values = array.asFloatArray().data();
    float[][] rows = new float[array.shape().length == 1 ? 1 : array.shape()[0]][];
    int length = values.length / rows.length;
    Arrays.setAll(rows, i -> Arrays.copyOfRange(values, i * length, (i + 1) * length));
    return rows;
  }

  /** A .npy array of (time, y, x). */
  public static List<Frame> frames(String name) {
    int[] shape = read(name).shape();
    return Arrays.stream(rows(name)).map(pixels -> new Frame(shape[2], shape[1], pixels)).toList();
  }

  /** A table of numbers, without its header. */
  public static List<double[]> table(String name) throws IOException {
    return Files.readAllLines(ReferenceData.file("reference/" + name)).stream()
        .skip(1)
        .map(line -> Arrays.stream(line.split(",")).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }

  private static NpyArray<?> read(String name) {
    return Npy.read(ReferenceData.file("reference/" + name).toFile());
  }
}
