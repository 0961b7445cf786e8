package org.retigraph.model.rate.field;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.input.Lattice;

/** Features that fill a rectangular grid once for each channel, and ways to bin them. */
final class Grid {
  /** The places of the grid's rows and columns, in the movie's pixels. */
  private final double[] rows;

  private final double[] columns;
  private final int channels;

  /** For each feature, (row * width + column) * channels + channel. */
  private final int[] slots;

  private Grid(double[] rows, double[] columns, int channels, int[] slots) {
    this.rows = rows;
    this.columns = columns;
    this.channels = channels;
    this.slots = slots;
  }

  /** Empty unless every channel has one feature at every crossing of some rows and columns. */
  static Optional<Grid> of(FeatureLayout layout) {
    List<FeatureLayout.Place> places =
        layout.entries().stream().flatMap(entry -> entry.place().stream()).toList();
    double[] rows = distinct(places.stream().mapToDouble(FeatureLayout.Place::row).toArray());
    double[] columns = distinct(places.stream().mapToDouble(FeatureLayout.Place::column).toArray());
    int[] channels =
        layout.entries().stream()
            .mapToInt(FeatureLayout.Entry::channel)
            .distinct()
            .sorted()
            .toArray();
    if (places.size() != layout.width()
        || (double) rows.length * columns.length * channels.length != layout.width()) {
      return Optional.empty();
    }
    int[] slots = new int[layout.width()];
    BitSet filled = new BitSet();
    for (int feature = 0; feature < slots.length; feature++) {
      int row = Arrays.binarySearch(rows, places.get(feature).row());
      int column = Arrays.binarySearch(columns, places.get(feature).column());
      int channel = Arrays.binarySearch(channels, layout.entries().get(feature).channel());
      slots[feature] = (row * columns.length + column) * channels.length + channel;
      filled.set(slots[feature]);
    }
    return filled.cardinality() == slots.length
        ? Optional.of(new Grid(rows, columns, channels.length, slots))
        : Optional.empty();
  }

  private static double[] distinct(double[] values) {
    return Arrays.stream(values).distinct().sorted().toArray();
  }

  int channels() {
    return channels;
  }

  /** The number of squares of this size that cover the grid. */
  int squareCount(int size) {
    return across(rows.length, size) * across(columns.length, size);
  }

  private static int across(int length, int size) {
    return (length + size - 1) / size;
  }

  /** The squares of this size that hold any of the features which are wanted. */
  Places squares(int size, IntPredicate wanted) {
    int width = across(columns.length, size);
    int[] squareOf =
        Arrays.stream(slots)
            .map(slot -> slot / channels)
            .map(at -> at / columns.length / size * width + at % columns.length / size)
            .toArray();
    int[] kept =
        IntStream.range(0, slots.length)
            .filter(wanted)
            .map(f -> squareOf[f])
            .distinct()
            .sorted()
            .toArray();
    int[] inputOf = new int[slots.length];
    for (int feature = 0; feature < slots.length; feature++) {
      int place = Arrays.binarySearch(kept, squareOf[feature]);
      inputOf[feature] = place < 0 ? -1 : place * channels + slots[feature] % channels;
    }
    Lattice lattice =
        new Lattice(
            Arrays.stream(kept).map(square -> square / width).toArray(),
            Arrays.stream(kept).map(square -> square % width).toArray());
    DMatrixRMaj centres = new DMatrixRMaj(kept.length, 2);
    for (int place = 0; place < kept.length; place++) {
      centres.set(place, 0, middle(rows, lattice.row(place), size));
      centres.set(place, 1, middle(columns, lattice.column(place), size));
    }
    return new Places(lattice, channels, size, inputOf, Optional.of(centres));
  }

  private static double middle(double[] places, int square, int size) {
    return Arrays.stream(places, square * size, Math.min(places.length, (square + 1) * size))
        .average()
        .orElseThrow();
  }
}
