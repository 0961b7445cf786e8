package org.retigraph.pipeline.array;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.io.Source;
import org.retigraph.pipeline.support.Spelling;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;

/** One variable of a MATLAB v5 to v7 file. */
record MatFile(Matrix matrix) implements NumericArray {
  static MatFile open(Source source) {
    List<String> names = new ArrayList<>();
    List<Array> found = new ArrayList<>();
    try (var bytes = Sources.openStreamingFile(source.file().toFile())) {
      Mat5.newReader(bytes)
          .setEntryFilter(
              header -> {
                names.add(header.getName());
                return source.variable().map(header.getName()::equals).orElse(names.size() == 1);
              })
          .readMat()
          .getEntries()
          .forEach(entry -> found.add(entry.getValue()));
    } catch (IOException | RuntimeException e) {
      throw new InputException(
          source.file()
              + " is cut off, damaged, or not a MAT file of version 5 to 7. Save or copy it again.",
          e);
    }
    if (source.variable().isEmpty() && names.size() != 1) {
      throw new InputException(
          source + " holds the variables " + names + ". Name one, as in " + source + ":NAME.");
    }
    if (found.isEmpty()) {
      throw Spelling.unknown(
          "variable in " + source.file() + ":", source.variable().orElseThrow(), names);
    }
    if (!(found.get(0) instanceof Matrix matrix) || matrix.isComplex()) {
      throw new InputException(
          source + " is not an array of real numbers. Name a numeric variable.");
    }
    return new MatFile(matrix);
  }

  @Override
  public int[] shape() {
    return matrix.getDimensions().clone();
  }

  @Override
  public boolean columnMajor() {
    return true;
  }

  @Override
  public boolean unsignedBytes() {
    return matrix.getType() == MatlabType.UInt8 && !matrix.isLogical();
  }

  @Override
  public boolean conventional() {
    return false;
  }

  @Override
  public double[] read(int axis, int from, int to) {
    try {
      return readRuns(
          axis,
          from,
          to,
          (offset, into, at, count) -> {
            for (int i = 0; i < count; i++) {
              into[at + i] = matrix.getDouble((int) offset + i);
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
