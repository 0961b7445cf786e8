package org.retigraph.pipeline.report.tables;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.ZipOutputStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.FullFilter;
import org.retigraph.model.rate.atlas.Patch;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.saved.ModelFile;

/**
 * Writes an atlas's {@code fields.npz}. Cells are in the order of {@code cells.csv}, with NaN for
 * what one lacks.
 */
public final class FieldArrays {
  private final Display display;
  private final List<Optional<CellField>> fields;
  private final ZipOutputStream zip;

  /** The largest crop of any cell, and the squares of the first. */
  private final Patch crop;

  private FieldArrays(
      Display display, List<Optional<CellField>> fields, List<Patch> patches, ZipOutputStream zip) {
    this.display = display;
    this.fields = fields;
    this.zip = zip;
    crop =
        new Patch(
            0,
            0,
            patches.stream().mapToInt(Patch::rows).max().orElseThrow(),
            patches.stream().mapToInt(Patch::columns).max().orElseThrow(),
            patches.get(0).squareHeight(),
            patches.get(0).squareWidth());
  }

  /** Writes nothing if no cell has a full filter, as in an atlas of an older file. */
  public static void write(Atlas atlas, Path file) throws IOException {
    List<Optional<CellField>> fields = atlas.cells().stream().map(CellProfile::field).toList();
    List<Patch> patches =
        fields.stream()
            .flatMap(field -> field.flatMap(CellField::fullFilter).stream())
            .map(FullFilter::patch)
            .toList();
    if (!patches.isEmpty()) {
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
        zip.setLevel(1);
        new FieldArrays(atlas.display().orElseThrow(), fields, patches, zip).writeAll();
      }
    }
  }

  private int lags() {
    return display.lagEdges()[display.bins()];
  }

  private int[] withColour(int... shape) {
    int planes = display.planes().size();
    return planes == 1
        ? shape
        : IntStream.concat(Arrays.stream(shape), IntStream.of(planes)).toArray();
  }

  private void writeAll() throws IOException {
    int[] shape = withColour(lags(), crop.rows(), crop.columns());
    array("filters", shape, field -> field.fullFilter().map(this::frames));
    array("triggered_averages", shape, field -> field.triggeredAverage().map(this::frames));
    array(
        "corners",
        new int[] {2},
        field ->
            field
                .fullFilter()
                .map(FullFilter::patch)
                .map(own -> pair(own.top() + 0.5, own.left() + 0.5)));
    array(
        "square_sizes",
        new int[] {2},
        field ->
            field
                .fullFilter()
                .map(FullFilter::patch)
                .map(own -> pair(own.squareHeight(), own.squareWidth())));
    array(
        "time_courses", withColour(lags()), field -> Optional.of(course(field.filter().courses())));
    int bins =
        fields.stream()
            .flatMap(Optional::stream)
            .mapToInt(field -> field.nonlinearity().drives().length)
            .max()
            .orElseThrow();
    array(
        "nonlinearities",
        new int[] {3, bins},
        field -> Optional.of(curve(field.nonlinearity(), bins)));
  }

  private static float[] pair(double first, double second) {
    return new float[] {(float) first, (float) second};
  }

  private static float[] missing(int length) {
    float[] values = new float[length];
    Arrays.fill(values, Float.NaN);
    return values;
  }

  /** An array with one entry of this shape for each cell. */
  private void array(String name, int[] shape, Function<CellField, Optional<float[]>> ofField)
      throws IOException {
    OutputStream out = ModelFile.begin(zip, name + ".npy");
    out.write(
        NpyHeader.encode(
            "<f4", IntStream.concat(IntStream.of(fields.size()), Arrays.stream(shape)).toArray()));
    int length = Arrays.stream(shape).reduce(1, Math::multiplyExact);
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * length).order(ByteOrder.LITTLE_ENDIAN);
    for (Optional<CellField> field : fields) {
      bytes.asFloatBuffer().put(field.flatMap(ofField).orElseGet(() -> missing(length)));
      out.write(bytes.array());
    }
  }

  /** By lag, row, column and plane. */
  private float[] frames(FullFilter filter) {
    int planes = display.planes().size();
    int size = crop.places() * planes;
    int columns = filter.patch().columns();
    DMatrixRMaj values = filter.values();
    float[] frames = new float[lags() * size];
    for (int bin = 0; bin < display.bins(); bin++) {
      float[] frame = missing(size);
      for (int i = 0; i < values.numRows * planes; i++) {
        int place = i / planes;
        frame[(place / columns * crop.columns() + place % columns) * planes + i % planes] =
            (float) values.get(place, i % planes * display.bins() + bin);
      }
      for (int lag = display.lagEdges()[bin]; lag < display.lagEdges()[bin + 1]; lag++) {
        System.arraycopy(frame, 0, frames, lag * size, size);
      }
    }
    return frames;
  }

  /** By lag and plane. */
  private float[] course(float[][] courses) {
    float[] values = new float[lags() * courses.length];
    for (int i = 0, bin = 0; i < values.length; i++) {
      bin += i / courses.length == display.lagEdges()[bin + 1] ? 1 : 0;
      values[i] = courses[i % courses.length][bin];
    }
    return values;
  }

  private static float[] curve(CellField.ResponseCurve curve, int bins) {
    float[] values = missing(3 * bins);
    List<float[]> rows = List.of(curve.drives(), curve.fitted(), curve.recorded());
    for (int k = 0; k < rows.size(); k++) {
      System.arraycopy(rows.get(k), 0, values, k * bins, rows.get(k).length);
    }
    return values;
  }
}
