package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Reader.EntryFilter;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatFile.Entry;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** A MATLAB v5 to v7 file. A variable is loaded whole; the format holds none above 2 GiB. */
final class MatFile {
  private static final Set<MatlabType> NOT_PLAIN =
      Set.of(
          MatlabType.Cell,
          MatlabType.Structure,
          MatlabType.Object,
          MatlabType.Character,
          MatlabType.Function);

  private final Path file;
  private final List<Variable> variables = new ArrayList<>();

  private MatFile(Path file) {
    this.file = file;
  }

  static List<Variable> variables(Path file, String wanted) throws IOException {
    MatFile mat = new MatFile(file);
    EntryFilter nested =
        header -> {
          String name = header.getName();
          if (header.isComplex() || NOT_PLAIN.contains(header.getType())) {
            return wanted.isEmpty() || ArrayFiles.isWithin(wanted, name);
          }
          // Plain arrays are the large ones, so they wait until they are chosen.
          mat.variables.add(
              new Variable.Numbers(
                  name, header.getDimensions(), () -> Damage.guard(file, () -> mat.load(name))));
          return false;
        };
    mat.read(nested).forEach(entry -> mat.add(entry.getName(), entry.getValue()));
    return mat.variables;
  }

  private NumericArray load(String name) throws IOException {
    for (Entry entry : read(header -> header.getName().equals(name))) {
      if (entry.getName().equals(name) && entry.getValue() instanceof Matrix matrix) {
        return numbers(matrix);
      }
    }
    throw Damage.of(file, name + " cannot be loaded");
  }

  private Iterable<Entry> read(EntryFilter filter) throws IOException {
    long room = Files.size(file) * SizeLimits.MOST_COMPRESSION;
    BufferAllocator bounded =
        new BufferAllocator() {
          @Override
          public ByteBuffer allocate(int bytes) {
            SizeLimits.requireStored(bytes, room, file);
            SizeLimits.requireInMemory(bytes, file);
            return ByteBuffer.allocate(bytes);
          }

          @Override
          public void release(ByteBuffer buffer) {}
        };
    try (var bytes = Sources.openStreamingFile(file.toFile())) {
      return Mat5.newReader(bytes)
          .setBufferAllocator(bounded)
          .disableSubsystemProcessing()
          .setEntryFilter(filter)
          .readMat()
          .getEntries();
    }
  }

  private void add(String name, Array value) {
    if (value instanceof Struct struct) {
      for (String field : struct.getFieldNames()) {
        if (struct.getNumElements() == 1) {
          add(name + "/" + field, struct.get(field));
        } else {
          variables.add(cells(name + "/" + field, struct, item -> struct.get(field, item)));
        }
      }
    } else {
      variables.add(variable(name, value));
    }
  }

  private Variable variable(String name, Array value) {
    if (value instanceof Matrix matrix && !matrix.isComplex()) {
      return Variable.Numbers.of(name, numbers(matrix));
    }
    if (value instanceof Cell cell) {
      return cells(name, cell, cell::get);
    }
    String what = value instanceof Matrix ? "complex" : "a MATLAB struct or object";
    return new Variable.Other(name, value instanceof Char ? "text" : what);
  }

  private Variable cells(String name, Array whole, IntFunction<Array> items) {
    return new Variable.Cells(
        name, shape(whole), item -> variable(Variable.Cells.nameOf(name, item), items.apply(item)));
  }

  private int[] shape(Array array) {
    int[] shape = array.getDimensions();
    if (Arrays.stream(shape).anyMatch(length -> length < 0)
        || (!(array instanceof Sparse) && SizeLimits.product(shape) > Integer.MAX_VALUE)) {
      throw Damage.of(file, "it holds an array of shape " + NumericArray.text(shape));
    }
    return shape;
  }

  private NumericArray numbers(Matrix matrix) {
    int[] shape = shape(matrix);
    if (matrix instanceof Sparse sparse) {
      // A sparse matrix's own linear index counts only the stored elements.
      SparseMatrix entries = new SparseMatrix(file, shape[0], shape[1]);
      return Damage.guard(
          file,
          () -> {
            sparse.forEach((row, column, real, imaginary) -> entries.add(row, column, real));
            return entries.array();
          });
    }
    return new LookupArray(
        shape,
        true,
        switch (matrix.getType()) {
          case UInt8 ->
              matrix.isLogical() ? LookupArray.Type.OTHER : LookupArray.Type.UNSIGNED_BYTE;
          case Single -> LookupArray.Type.SINGLE;
          default -> LookupArray.Type.OTHER;
        },
        offset -> matrix.getDouble((int) offset));
  }
}
