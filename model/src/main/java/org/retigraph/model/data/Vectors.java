package org.retigraph.model.data;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * A table of finite feature vectors, one in each row. Selections and transforms are views, so a
 * long recording is stored once however many folds read it. Safe to share between threads.
 */
public interface Vectors {
  int count();

  int width();

  /** A new matrix of the given rows, which the caller owns. */
  DMatrixRMaj read(int[] rows);

  /** A view of a matrix, which must not change afterwards. */
  static Vectors of(DMatrixRMaj matrix) {
    return view(
        matrix.numRows,
        matrix.numCols,
        rows -> {
          DMatrixRMaj block = new DMatrixRMaj(rows.length, matrix.numCols);
          for (int i = 0; i < rows.length; i++) {
            System.arraycopy(
                matrix.data,
                rows[i] * matrix.numCols,
                block.data,
                i * matrix.numCols,
                matrix.numCols);
          }
          return block;
        });
  }

  /** A view of single-precision rows of one length, which must not change afterwards. */
  static Vectors of(float[][] table) {
    int width = table[0].length;
    return view(
        table.length,
        width,
        rows -> {
          DMatrixRMaj block = new DMatrixRMaj(rows.length, width);
          for (int i = 0; i < rows.length; i++) {
            float[] row = table[rows[i]];
            for (int c = 0; c < width; c++) {
              block.data[i * width + c] = row[c];
            }
          }
          return block;
        });
  }

  /** Vectors that are computed when they are read. */
  static Vectors view(int count, int width, Function<int[], DMatrixRMaj> read) {
    return new Vectors() {
      @Override
      public int count() {
        return count;
      }

      @Override
      public int width() {
        return width;
      }

      @Override
      public DMatrixRMaj read(int[] rows) {
        return read.apply(rows);
      }
    };
  }

  /** A view whose rows hold the parts' rows one after another. */
  static Vectors sideBySide(List<Vectors> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int width = parts.stream().mapToInt(Vectors::width).sum();
    return view(
        parts.get(0).count(),
        width,
        rows -> {
          DMatrixRMaj block = new DMatrixRMaj(rows.length, width);
          int column = 0;
          for (Vectors part : parts) {
            double[] own = part.read(rows).data;
            for (int i = 0; i < rows.length; i++) {
              System.arraycopy(own, i * part.width(), block.data, i * width + column, part.width());
            }
            column += part.width();
          }
          return block;
        });
  }

  /** A view of the parts' rows, part after part. */
  static Vectors stacked(List<Vectors> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int width = parts.get(0).width();
    return view(
        parts.stream().mapToInt(part -> part.requireWidth(width).count()).sum(),
        width,
        rows -> {
          DMatrixRMaj block = new DMatrixRMaj(rows.length, width);
          int next = 0;
          for (Vectors part : parts) {
            int first = next;
            next += part.count();
            int[] places =
                IntStream.range(0, rows.length)
                    .filter(i -> rows[i] >= first && rows[i] < first + part.count())
                    .toArray();
            DMatrixRMaj own = part.read(Arrays.stream(places).map(i -> rows[i] - first).toArray());
            for (int k = 0; k < places.length; k++) {
              System.arraycopy(own.data, k * width, block.data, places[k] * width, width);
            }
          }
          return block;
        });
  }

  default Vectors select(int[] rows) {
    return view(
        rows.length, width(), wanted -> read(Arrays.stream(wanted).map(i -> rows[i]).toArray()));
  }

  /**
   * A view through a function that treats each row of a block on its own, and may change its
   * argument. However many rows are asked for, it gets them a block at a time, since they may be
   * far wider than what it makes of them.
   */
  default Vectors map(int width, UnaryOperator<DMatrixRMaj> function) {
    return view(
        count(),
        width,
        rows -> {
          if (rows.length <= blockRows()) {
            return function.apply(read(rows));
          }
          DMatrixRMaj all = new DMatrixRMaj(rows.length, width);
          select(rows)
              .forEachBlock(
                  (block, first) ->
                      System.arraycopy(
                          function.apply(block).data,
                          0,
                          all.data,
                          first * width,
                          block.numRows * width));
          return all;
        });
  }

  /** About a megabyte of rows. */
  private int blockRows() {
    return Math.max(256, (1 << 17) / Math.max(1, width()));
  }

  /** A view in which each column has its origin taken off, and is then multiplied by its factor. */
  default Vectors rescaled(double[] origin, double[] factors) {
    int width = origin.length;
    return requireWidth(width)
        .map(
            width,
            block -> {
              for (int i = 0; i < block.numRows; i++) {
                for (int c = 0; c < width; c++) {
                  block.data[i * width + c] = (block.data[i * width + c] - origin[c]) * factors[c];
                }
              }
              return block;
            });
  }

  /** Factors that change nothing. */
  static double[] ones(int width) {
    return DoubleStream.generate(() -> 1).limit(width).toArray();
  }

  /** Visits all rows in blocks, each with its first row's number. */
  default void forEachBlock(ObjIntConsumer<DMatrixRMaj> visitor) {
    int step = blockRows();
    for (int first = 0; first < count(); first += step) {
      visitor.accept(
          read(IntStream.range(first, Math.min(count(), first + step)).toArray()), first);
    }
  }

  /** A new matrix of all rows. */
  default DMatrixRMaj toMatrix() {
    DMatrixRMaj all = new DMatrixRMaj(count(), width());
    forEachBlock(
        (block, first) ->
            System.arraycopy(block.data, 0, all.data, first * width(), block.getNumElements()));
    return all;
  }

  /** The same vectors; up to 64 MB of them are computed once, and not again at each reading. */
  default Vectors keptIfSmall() {
    return (long) count() * width() <= 8 << 20 ? of(toMatrix()) : this;
  }

  /** Refuses vectors of another width than a model was trained on. */
  default Vectors requireWidth(int expected) {
    if (width() != expected) {
      throw new DataException(
          "The input has "
              + width()
              + " features, but the model was trained on "
              + expected
              + ". Give features of the kind that it was trained on.");
    }
    return this;
  }
}
