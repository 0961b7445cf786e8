package org.retigraph.model.rate.atlas;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where each feature lies, for features that are the brightness of the newest frame.
 *
 * @param tiles one for each feature; they cover each plane once
 * @param pixelSize in micrometres on the retina
 */
public record Tiling(List<Tile> tiles, Optional<Double> pixelSize) {
  /**
   * A box in the movie's pixels, by its centre; the top left pixel's centre is row 0, column 0.
   *
   * @param plane its name, which is empty for a grey movie
   */
  public record Tile(double row, double column, double height, double width, String plane) {}

  public Tiling {
    tiles = List.copyOf(tiles);
    if (!coverOnce(tiles)) {
      throw new IllegalArgumentException("the tiles must cover each plane of the screen once");
    }
  }

  /** The pixels of a grey movie, row by row. */
  public static Tiling pixels(int height, int width) {
    return new Tiling(
        IntStream.range(0, height * width)
            .mapToObj(i -> new Tile(Math.floorDiv(i, width), i % width, 1, 1, ""))
            .toList(),
        Optional.empty());
  }

  /** Whether some tiles have the area of the planes over which they reach. */
  public static boolean coverOnce(List<Tile> tiles) {
    double covered = tiles.stream().mapToDouble(tile -> tile.height * tile.width).sum();
    long planes = tiles.stream().map(Tile::plane).distinct().count();
    return Math.abs(covered / (height(tiles) * width(tiles)) / planes - 1) < 1e-6;
  }

  static Corner corner(List<Tile> tiles) {
    double top = tiles.stream().mapToDouble(tile -> tile.row - tile.height / 2).min().orElse(0);
    double left = tiles.stream().mapToDouble(tile -> tile.column - tile.width / 2).min().orElse(0);
    // It lies between two pixels, but for rounding.
    return new Corner(Math.round(top + 0.5) - 0.5, Math.round(left + 0.5) - 0.5);
  }

  static double height(List<Tile> tiles) {
    return tiles.stream().mapToDouble(tile -> tile.row + tile.height / 2).max().orElse(0)
        - corner(tiles).top();
  }

  static double width(List<Tile> tiles) {
    return tiles.stream().mapToDouble(tile -> tile.column + tile.width / 2).max().orElse(0)
        - corner(tiles).left();
  }
}
