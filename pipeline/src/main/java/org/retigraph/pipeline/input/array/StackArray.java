package org.retigraph.pipeline.input.array;

import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Pages of one shape, such as images, that are loaded when they are wanted.
 *
 * @param lengths the number of pages, then a page's shape
 * @param page loads a page, in row-major order
 */
record StackArray(int[] lengths, boolean unsignedBytes, IntFunction<double[]> page)
    implements NumericArray {
  @Override
  public int[] shape() {
    return lengths.clone();
  }

  @Override
  public boolean columnMajor() {
    return false;
  }

  @Override
  public boolean conventional() {
    return true;
  }

  @Override
  public double[] read(int axis, int from, int to) {
    int size = (int) SizeLimits.product(Arrays.copyOfRange(lengths, 1, lengths.length));
    return readRuns(
        axis,
        from,
        to,
        new Runs<RuntimeException>() {
          private long loaded = -1;
          private double[] values = {};

          @Override
          public void copy(long offset, double[] into, int at, int count) {
            for (int done = 0; done < count; done += size) {
              long wanted = (offset + done) / size;
              if (wanted != loaded) {
                values = page.apply((int) wanted);
                loaded = wanted;
              }
              System.arraycopy(
                  values, (int) (offset % size), into, at + done, Math.min(size, count));
            }
          }
        });
  }
}
