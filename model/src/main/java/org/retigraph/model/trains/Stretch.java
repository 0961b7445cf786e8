package org.retigraph.model.trains;

import java.util.Arrays;
import java.util.BitSet;
import org.retigraph.model.data.DataException;
import org.retigraph.model.rate.PoissonGain;

/**
 * Consecutive frames of one trial. Before them, each cell is taken to have fired at its mean rate.
 * The arrays are not copied, and must not change.
 *
 * @param rates by cell and frame, the spikes that a rate model expects
 * @param spikes by cell, the bin of each spike, ascending and counted from the first frame
 * @param missing by cell, the frames in which it was not observed; they have no spikes
 */
public record Stretch(float[][] rates, int[][] spikes, BitSet[] missing) {
  public Stretch {
    if (rates.length == 0 || spikes.length != rates.length || missing.length != rates.length) {
      throw new DataException(
          "There are rates of %d cells, spikes of %d and missing frames of %d."
              .formatted(rates.length, spikes.length, missing.length));
    }
    requireRates(rates);
  }

  /** One in which every cell was observed throughout. */
  public static Stretch observed(float[][] rates, int[][] spikes) {
    BitSet[] missing = new BitSet[rates.length];
    Arrays.fill(missing, new BitSet());
    return new Stretch(rates, spikes, missing);
  }

  static void requireRates(float[][] rates) {
    if (rates.length == 0) {
      throw new DataException("There must be at least one cell.");
    }
    for (float[] own : rates) {
      if (own.length != rates[0].length || own.length == 0) {
        throw new DataException("Every cell needs a rate in each of the same frames.");
      }
      for (float rate : own) {
        if (!(rate >= 0 && Float.isFinite(rate))) {
          throw new DataException("A firing rate cannot be " + rate + ".");
        }
      }
    }
  }

  public int frames() {
    return rates[0].length;
  }

  /** The bits that a cell's rates gain on its counts by frame, over its mean rate. */
  public double gain(int cell, double mean, Bins bins) {
    double gain = 0;
    int[] counts = new int[frames()];
    Arrays.stream(spikes[cell]).forEach(bin -> counts[bin / bins.perFrame()]++);
    for (int frame = 0; frame < counts.length; frame++) {
      gain +=
          missing[cell].get(frame)
              ? 0
              : PoissonGain.bits(counts[frame], 1, rates[cell][frame], mean);
    }
    return gain;
  }

  /** The same with other spikes, less those in the frames that are missing here. */
  public Stretch with(int[][] others, Bins bins) {
    int[][] kept = new int[others.length][];
    Arrays.setAll(
        kept,
        cell ->
            Arrays.stream(others[cell])
                .filter(bin -> !missing[cell].get(bin / bins.perFrame()))
                .toArray());
    return new Stretch(rates, kept, missing);
  }

  /** Refuses it unless it has so many cells, with their spikes in order and inside its bins. */
  void require(int cells, Bins bins) {
    if (rates.length != cells) {
      throw new DataException("Expected %d cells, but got %d.".formatted(cells, rates.length));
    }
    int length = Math.multiplyExact(frames(), bins.perFrame());
    for (int[] own : spikes) {
      for (int i = 0; i < own.length; i++) {
        if (own[i] < (i == 0 ? 0 : own[i - 1]) || own[i] >= length) {
          throw new DataException(
              "Spikes must ascend through the bins from 0 to %d, but one is in bin %d."
                  .formatted(length - 1, own[i]));
        }
      }
    }
  }
}
