package org.retigraph.model.rate;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Where each feature looks, in the order of the table's columns. */
public record FeatureLayout(List<Entry> entries) {
  /** A point in the movie's pixels, with the first pixel's centre at 0. */
  public record Place(double row, double column) {
    public Place {
      if (!Double.isFinite(row) || !Double.isFinite(column)) {
        throw new IllegalArgumentException("a place must be finite: " + row + ", " + column);
      }
    }
  }

  /**
   * One feature.
   *
   * @param channel any number that is shared by the features which differ only in place
   */
  public record Entry(int channel, Optional<Place> place) {}

  public FeatureLayout {
    entries = List.copyOf(entries);
  }

  /** Features of which nothing is known. */
  public static FeatureLayout none(int width) {
    return new FeatureLayout(
        IntStream.range(0, width).mapToObj(i -> new Entry(i, Optional.empty())).toList());
  }

  /** The pixels of a frame, by plane, then row, then column. */
  public static FeatureLayout pixels(int planes, int height, int width) {
    return new FeatureLayout(
        IntStream.range(0, planes * height * width)
            .mapToObj(
                i -> {
                  int row = i / width % height;
                  return new Entry(i / (height * width), Optional.of(new Place(row, i % width)));
                })
            .toList());
  }

  public int width() {
    return entries.size();
  }
}
