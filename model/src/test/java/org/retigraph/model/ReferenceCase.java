package org.retigraph.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Vectors;
import org.retigraph.testing.ReferenceData;

/** A small problem with answers from other programs. Only "synthetic" is part of the project. */
public record ReferenceCase(Path folder) {
  public static ReferenceCase named(String name) {
    return new ReferenceCase(
        name.equals("synthetic")
            ? Path.of("src/test/resources/synthetic")
            : ReferenceData.file("reference/model/" + name));
  }

  private String text(String file) {
    try {
      return Files.readString(folder.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double[] numbers(String list) {
    return Pattern.compile(",").splitAsStream(list).mapToDouble(Double::parseDouble).toArray();
  }

  public DMatrixRMaj matrix(String file) {
    return new DMatrixRMaj(
        text(file)
            .lines()
            .filter(line -> !Character.isLetter(line.charAt(0)))
            .map(ReferenceCase::numbers)
            .toArray(double[][]::new));
  }

  public double[] expectedValues(String key) {
    Matcher match =
        Pattern.compile('"' + key + "\": (?:\\[([^]]*)]|([^,}]*))").matcher(text("expected.json"));
    return match.find() ? numbers(match.group(match.group(1) == null ? 2 : 1)) : new double[0];
  }

  public double expected(String key) {
    return expectedValues(key)[0];
  }

  private static double[] column(DMatrixRMaj table, int column) {
    return CommonOps_DDRM.extractColumn(table, column, null).data;
  }

  public Edges edges(String file) {
    DMatrixRMaj table = matrix(file);
    return new Edges(
        Arrays.stream(column(table, 0)).mapToInt(i -> (int) i).toArray(),
        Arrays.stream(column(table, 1)).mapToInt(i -> (int) i).toArray());
  }

  public Examples examples(String file) {
    DMatrixRMaj table = matrix(file);
    Vectors vectors = Vectors.of(CommonOps_DDRM.extract(table, 0, table.numRows, 2, table.numCols));
    return Examples.of(
        new Nodes(vectors, column(table, 0)),
        new Labels(Arrays.stream(column(table, 1)).map(label -> (label + 1) / 2).toArray()));
  }

  public Examples training() {
    return examples("train.csv").withEdges(edges("edges_train.csv"));
  }
}
