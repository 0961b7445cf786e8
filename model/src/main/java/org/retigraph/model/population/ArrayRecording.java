package org.retigraph.model.population;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.retigraph.model.data.DataException;
import org.retigraph.model.rate.PopulationSpikes;

/**
 * A movie, and the spikes of some cells each time that it was shown. The arrays are not copied, and
 * must not change afterwards. Arrays that do not fit together raise a {@link DataException}.
 *
 * @param movie brightness on any scale, by frame, row and column
 * @param counts spikes by trial, cell and frame, or {@link #NOT_OBSERVED}
 * @param frameRate in hertz; 0 for still images, which have no past
 */
public record ArrayRecording(float[][][] movie, int[][][] counts, double frameRate) {
  /** The count of a cell that was not recorded in some frame of some trial. */
  public static final int NOT_OBSERVED = -1;

  private static final String AXES = " Give the counts by trial, cell and frame.";

  public ArrayRecording {
    if (!(frameRate >= 0 && Double.isFinite(frameRate))) {
      throw new DataException(
          "The frame rate is " + frameRate + ". Give it in hertz, or 0 for still images.");
    }
    if (movie.length == 0 || movie[0].length == 0 || movie[0][0].length == 0) {
      throw new DataException("The movie is empty. Give it by frame, row and column.");
    }
    Frames.check(movie, movie[0].length, movie[0][0].length);
    if (counts.length == 0 || counts[0].length == 0) {
      throw new DataException("There must be at least one trial and one cell." + AXES);
    }
    for (int trial = 0; trial < counts.length; trial++) {
      if (counts[trial].length != counts[0].length) {
        throw new DataException(
            "Trial 0 has %d cells, but trial %d has %d.%s"
                .formatted(counts[0].length, trial, counts[trial].length, AXES));
      }
      for (int cell = 0; cell < counts[trial].length; cell++) {
        check(counts[trial][cell], movie.length, "cell " + cell + " in trial " + trial);
      }
    }
  }

  private static void check(int[] counts, int frames, String whose) {
    if (counts.length != frames) {
      throw new DataException(
          "The movie has %d frames, but %s has %d counts.%s"
              .formatted(frames, whose, counts.length, AXES));
    }
    int least = Arrays.stream(counts).min().orElseThrow();
    if (least < NOT_OBSERVED) {
      throw new DataException(
          "A count must be at least 0, or NOT_OBSERVED (-1), but %s has %d."
              .formatted(whose, least));
    }
  }

  public int frames() {
    return movie.length;
  }

  public int cells() {
    return counts[0].length;
  }

  /** The frames from one up to, but not including, another, in all trials. */
  public ArrayRecording slice(int from, int to) {
    if (from < 0 || to <= from || to > frames()) {
      throw new DataException(
          "Cannot take the frames from %d up to %d of a movie of %d."
              .formatted(from, to, frames()));
    }
    int[][][] part = new int[counts.length][cells()][];
    for (int trial = 0; trial < counts.length; trial++) {
      int[][] whole = counts[trial];
      Arrays.setAll(part[trial], cell -> Arrays.copyOfRange(whole[cell], from, to));
    }
    return new ArrayRecording(Arrays.copyOfRange(movie, from, to), part, frameRate);
  }

  int height() {
    return movie[0].length;
  }

  int width() {
    return movie[0][0].length;
  }

  /** A view of the counts, summed over the trials. */
  PopulationSpikes spikes() {
    return new PopulationSpikes() {
      @Override
      public int cells() {
        return ArrayRecording.this.cells();
      }

      @Override
      public int[] counts(int cell, int[] rows) {
        return sum(cell, rows, count -> count);
      }

      @Override
      public int[] trials(int cell, int[] rows) {
        return sum(cell, rows, count -> 1);
      }
    };
  }

  private int[] sum(int cell, int[] frames, IntUnaryOperator ofObserved) {
    int[] sums = new int[frames.length];
    for (int[][] trial : counts) {
      for (int i = 0; i < frames.length; i++) {
        int count = trial[cell][frames[i]];
        sums[i] += count == NOT_OBSERVED ? 0 : ofObserved.applyAsInt(count);
      }
    }
    return sums;
  }
}
