package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A filter or a stimulus over space and time, reduced to what a figure shows.
 *
 * @param images by place of the patch, from -127 to 127. For a picture, one map or a few frames;
 *     for bars, one image for each lag bin; for a full field, none.
 * @param bins the lag bin of each image, or none if there is one map for all of them
 * @param courses by plane and lag bin, for each frame of a bin
 */
public record SpaceTimeImage(Patch patch, List<byte[]> images, int[] bins, float[][] courses) {
  public SpaceTimeImage {
    images = List.copyOf(images);
    if (images.stream().anyMatch(image -> image.length != patch.places())
        || (bins.length > 0 && bins.length != images.size())
        || courses.length == 0) {
      throw new IllegalArgumentException("a sketch's images must fill its patch");
    }
  }

  public int leadingPlane() {
    return TimeCourse.leadingPlane(courses);
  }

  /** The images from -1 to 1, times a sign. */
  public List<double[]> maps(int sign) {
    return images.stream()
        .map(image -> IntStream.range(0, image.length).mapToDouble(at -> sign * image[at] / 127.0))
        .map(DoubleStream::toArray)
        .toList();
  }

  /** Values as levels, of which {@code most} is 127. */
  static byte[] levels(double[] values, double most) {
    byte[] levels = new byte[values.length];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (byte) Math.max(-127, Math.min(127, Math.round(127 * values[i] / most)));
    }
    return levels;
  }

  static double largestSize(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElse(0);
  }
}
