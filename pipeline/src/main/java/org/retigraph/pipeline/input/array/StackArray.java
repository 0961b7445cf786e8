package org.retigraph.pipeline.input.array;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Pages of one shape, such as images, that are loaded when they are wanted.
 *
 * @param lengths the number of pages, then a page's shape
 * @param page loads a page, in row-major order
 */
public record StackArray(
    int[] lengths,
    boolean unsignedBytes,
    IntFunction<double[]> page,
    Page kind,
    Optional<Names> declaredAxes,
    Optional<FrameRate> declaredRate)
    implements NumericArray {
  /** What each page is. */
  public enum Page {
    /** (y, x), and if any has colour or transparency, red, green, blue and then any opacity. */
    IMAGE,
    /** The planes of a {@link Hyperstack} as (colour, y, x), which are not red, green and blue. */
    CHANNELS,
    /** A frame of an {@link NwbSeries}. */
    SERIES,
    FEATURES
  }

  /** Whether an array is a stack of one kind of page. */
  public static boolean holds(NumericArray array, Page kind) {
    return array instanceof StackArray stack && stack.kind == kind;
  }

  @Override
  public int[] shape() {
    return lengths.clone();
  }

  @Override
  public boolean conventional() {
    return kind == Page.IMAGE || kind == Page.FEATURES;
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
