package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;

/** SOE-Net written out in doubles, one whole volume at a time: the slow twin of the extractor. */
final class PlainSoeNet {
  private static final double C = 0.184;
  private static final double G = (1 + Math.sqrt(5)) / 2;
  private static final double[][] DIRECTIONS = {
    {0, G, 1 / G}, {-1 / G, 0, G}, {G, 1 / G, 0}, {0, -G, 1 / G}, {-1 / G, 0, -G},
    {-G, 1 / G, 0}, {1, 1, -1}, {-1, 1, 1}, {-1, 1, -1}, {-1, -1, -1}
  };
  private static final List<String> BASIS =
      List.of("TEE", "ETE", "EET", "BAE", "BEA", "ABE", "EBA", "AEB", "EAB", "MAA");

  /** (x, y, t); x changes fastest in a volume. */
  private final int[] sides;

  private final int pixels;

  private PlainSoeNet(FrameSize size, int frames) {
    sides = new int[] {size.width(), size.height(), frames};
    pixels = size.pixels();
  }

  /** The vector of layer 1 or 2, with each pixel summed into the region that holds its centre. */
  static double[] describe(List<Frame> frames, int layer, FrameSize grid) {
    FrameSize size = frames.get(0).size();
    PlainSoeNet net = new PlainSoeNet(size, frames.size());
    double[] movie =
        IntStream.range(0, frames.size() * size.pixels())
            .mapToDouble(i -> frames.get(i / size.pixels()).pixels()[i % size.pixels()])
            .toArray();
    double[][] energies = net.energies(new double[][] {movie});
    if (layer == 2) {
      energies = net.energies(Arrays.stream(energies).map(net::blur).toArray(double[][]::new));
    }
    double[] vector = new double[energies.length * grid.pixels()];
    for (int i = 6 * size.pixels(); i < movie.length - 6 * size.pixels(); i++) {
      int column = (int) ((i % size.width() + 0.5) * grid.width() / size.width());
      int row =
          (int)
              ((Math.floorDiv(i % size.pixels(), size.width()) + 0.5)
                  * grid.height()
                  / size.height());
      for (int j = 0; j < energies.length; j++) {
        vector[(j * grid.height() + row) * grid.width() + column] += energies[j][i];
      }
    }
    return vector;
  }

  private double[][] energies(double[][] channels) {
    int count = channels.length;
    double[][] energies = new double[20 * count][channels[0].length];
    double[] total = new double[channels[0].length];
    for (int channel = 0; channel < count; channel++) {
      double[] volume = channels[channel];
      double[][] basis = BASIS.stream().map(name -> filter(volume, name)).toArray(double[][]::new);
      for (int o = 0; o < 10; o++) {
        double[] weights = steering(DIRECTIONS[o][0], DIRECTIONS[o][1], DIRECTIONS[o][2]);
        for (int i = 0; i < total.length; i++) {
          double r = 0;
          for (int k = 0; k < weights.length; k++) {
            r += weights[k] * basis[k][i];
          }
          energies[(r > 0 ? 0 : 10 * count) + count * o + channel][i] = r * r;
          total[i] += r * r;
        }
      }
    }
    for (int start = 0; start < total.length; start += pixels) {
      double mean = Arrays.stream(total, start, start + pixels).average().orElseThrow();
      for (double[] energy : energies) {
        for (int i = start; i < start + pixels; i++) {
          energy[i] /= total[i] + mean;
        }
      }
    }
    return energies;
  }

  private static double[] steering(double a, double b, double d) {
    return new double[] {
      a * a * a,
      b * b * b,
      d * d * d,
      3 * a * a * b,
      3 * a * a * d,
      3 * a * b * b,
      3 * b * b * d,
      3 * a * d * d,
      3 * b * d * d,
      6 * a * b * d
    };
  }

  private double[] filter(double[] volume, String name) {
    double[] result = volume;
    for (int axis = 0; axis < 3; axis++) {
      char letter = name.charAt(axis);
      result = convolve(result, axis, k -> tap(letter, k / 2.0));
    }
    return result;
  }

  private static double tap(char letter, double u) {
    double e = Math.exp(-u * u);
    return switch (letter) {
      case 'E' -> e;
      case 'A' -> u * e;
      case 'B' -> 4 * C * (1 - 2 * u * u) * e;
      case 'T' -> 4 * C * u * (3 - 2 * u * u) * e;
      default -> -8 * C * u * e;
    };
  }

  private double[] blur(double[] volume) {
    double sigma = 1 / (Math.sqrt(3) * 0.7);
    double sum =
        IntStream.rangeClosed(-6, 6)
            .mapToDouble(k -> Math.exp(-0.5 * Math.pow(k / sigma, 2)))
            .sum();
    IntToDoubleFunction tap = k -> Math.exp(-0.5 * Math.pow(k / sigma, 2)) / sum;
    return convolve(convolve(convolve(volume, 0, tap), 1, tap), 2, tap);
  }

  private double[] convolve(double[] volume, int axis, IntToDoubleFunction tap) {
    double[] taps = IntStream.rangeClosed(-6, 6).mapToDouble(tap).toArray();
    int stride = new int[] {1, sides[0], pixels}[axis];
    double[] result = new double[volume.length];
    for (int i = 0; i < volume.length; i++) {
      int index = i / stride % sides[axis];
      for (int k = -6; k <= 6; k++) {
        if (index - k >= 0 && index - k < sides[axis]) {
          result[i] += taps[k + 6] * volume[i - k * stride];
        }
      }
    }
    return result;
  }
}
