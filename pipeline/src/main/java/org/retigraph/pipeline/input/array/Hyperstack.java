package org.retigraph.pipeline.input.array;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;

/**
 * Which pages of a TIFF file make up each frame, as ImageJ, OME or tifffile describe it. Channels
 * and slices become a frame's planes, with the channel changing fastest. In a stack of slices at
 * one time the slices are the frames, for that is how ImageJ saves any plain stack.
 *
 * @param pages by time and then plane
 * @param timed whether the description says which axis is time
 */
record Hyperstack(int[] pages, int planes, boolean timed, Optional<FrameRate> rate) {
  private static final Pattern SHAPE = Pattern.compile("^\\{\"shape\": \\[([\\d, ]+)]");
  private static final Pattern AXES = Pattern.compile("\"axes\": \"(\\w+)\"");
  private static final Map<String, Double> SECONDS =
      Map.of("s", 1.0, "sec", 1.0, "ms", 1e-3, "msec", 1e-3, "min", 60.0);

  /** One frame for each page. */
  static Hyperstack plain(int pages) {
    return new Hyperstack(inOrder(pages), 1, true, Optional.empty());
  }

  static Hyperstack of(Path file, String description, int pages) {
    if (hidesPages(description, pages)) {
      throw new InputException(
          file
              + " lists only the first of its pages, as tifffile's truncate and ImageJ's stacks of"
              + " over 4 GB do. Save it as a folder of images, or as .npy.");
    }
    if (description.startsWith("ImageJ=")) {
      return ofImageJ(file, description, pages);
    }
    return Pattern.compile("<(\\w+:)?OME[ >]").matcher(description).find()
        ? ofOme(file, description, pages)
        : ofTifffile(description, pages);
  }

  /** ImageJ and tifffile can store a whole stack behind a single page. */
  static boolean hidesPages(String description, int pages) {
    return description.contains("\"truncated\": true")
        || (description.startsWith("ImageJ=") && count(entry(description, "images")) > pages);
  }

  int times() {
    return pages.length / planes;
  }

  private static Hyperstack ofImageJ(Path file, String description, int pages) {
    int[] sizes =
        Stream.of("channels", "slices", "frames")
            .mapToInt(key -> count(entry(description, key)))
            .toArray();
    Optional<FrameRate> rate =
        rate(entry(description, "finterval"), entry(description, "tunit").orElse("s"))
            .or(() -> entry(description, "fps").map(Double::valueOf).flatMap(Hyperstack::rate));
    if (SizeLimits.product(sizes) == 1) {
      sizes[2] = pages;
    }
    requirePages(file, sizes, pages);
    return arranged("CZT", sizes, inOrder(pages), rate);
  }

  private static Hyperstack ofOme(Path file, String description, int pages) {
    List<String> images = elements(description, "Pixels");
    if (images.size() != 1) {
      // Images of one page each are a plain series, and so is a file that is described elsewhere.
      if (images.isEmpty() || images.size() == pages) {
        return plain(pages);
      }
      throw new InputException(
          file
              + " holds "
              + images.size()
              + " OME series. Save the one that was shown as a file of its own.");
    }
    String pixels = images.get(0);
    String order = attribute(pixels, "DimensionOrder").orElse("XYCZT").substring(2);
    int[] sizes =
        order.chars().map(axis -> count(attribute(pixels, "Size" + (char) axis))).toArray();
    // The red, green and blue of one page count as three channels.
    sizes[order.indexOf('C')] /=
        count(
            elements(description, "Channel").stream()
                .findFirst()
                .flatMap(channel -> attribute(channel, "SamplesPerPixel")));
    requirePages(file, sizes, pages);
    int[] pageOf = inOrder(pages);
    for (String block : elements(description, "TiffData")) {
      int first = 0;
      for (int axis = 2; axis >= 0; axis--) {
        first =
            first * sizes[axis]
                + attribute(block, "First" + order.charAt(axis)).map(Integer::valueOf).orElse(0);
      }
      Optional<Integer> page = attribute(block, "IFD").map(Integer::valueOf);
      int length =
          attribute(block, "PlaneCount").map(Integer::valueOf).orElse(page.isPresent() ? 1 : pages);
      for (int k = 0; k < length && first + k < pages; k++) {
        pageOf[first + k] = page.orElse(0) + k;
      }
    }
    return arranged(
        order,
        sizes,
        pageOf,
        rate(
            attribute(pixels, "TimeIncrement"),
            attribute(pixels, "TimeIncrementUnit").orElse("s")));
  }

  /** The shape of the array that was saved; its leading axes became the pages. */
  private static Hyperstack ofTifffile(String description, int pages) {
    Matcher shape = SHAPE.matcher(description);
    Matcher axes = AXES.matcher(description);
    int[] sizes =
        shape.find()
            ? Pattern.compile(", *")
                .splitAsStream(shape.group(1))
                .mapToInt(Integer::parseInt)
                .toArray()
            : new int[0];
    int[] leading =
        IntStream.range(0, sizes.length)
            .filter(
                axis ->
                    sizes[axis] > 1 && SizeLimits.product(Arrays.copyOf(sizes, axis + 1)) <= pages)
            .toArray();
    if (leading.length < 2 || SizeLimits.product(pick(sizes, leading)) != pages) {
      return plain(pages);
    }
    String names =
        axes.find() && axes.group(1).length() == sizes.length
            ? axes.group(1)
            : "Q".repeat(sizes.length);
    StringBuilder order = new StringBuilder();
    int[] fastestFirst =
        IntStream.range(0, leading.length).map(k -> leading[leading.length - 1 - k]).toArray();
    Arrays.stream(fastestFirst).forEach(axis -> order.append(names.charAt(axis)));
    return order.toString().matches("(?!.*(.).*\\1)[CZT]+")
        ? arranged(order.toString(), pick(sizes, fastestFirst), inOrder(pages), Optional.empty())
        : new Hyperstack(inOrder(pages), pages / sizes[leading[0]], false, Optional.empty());
  }

  /**
   * Puts pages in order.
   *
   * @param order some of the letters C, Z and T, the fastest axis first
   * @param pageOf for each image in that order, its page
   */
  private static Hyperstack arranged(
      String order, int[] sizes, int[] pageOf, Optional<FrameRate> rate) {
    int[] wanted =
        "TZC".chars().map(order::indexOf).filter(axis -> axis >= 0 && sizes[axis] > 1).toArray();
    int[] images = {0};
    for (int axis : wanted) {
      int stride = (int) SizeLimits.product(Arrays.copyOf(sizes, axis));
      images =
          Arrays.stream(images)
              .flatMap(at -> IntStream.range(0, sizes[axis]).map(k -> at + k * stride))
              .toArray();
    }
    boolean timed = wanted.length > 0 && order.charAt(wanted[0]) != 'C';
    return new Hyperstack(
        pick(pageOf, images),
        timed ? images.length / sizes[wanted[0]] : images.length,
        timed,
        rate);
  }

  private static void requirePages(Path file, int[] sizes, int pages) {
    if (SizeLimits.product(sizes) != pages) {
      throw new InputException(
          file
              + " has "
              + pages
              + " pages, but describes "
              + (long) SizeLimits.product(sizes)
              + ": it is cut off, or is one of several files. Save the whole stack as one file.");
    }
  }

  private static Optional<FrameRate> rate(Optional<String> interval, String unit) {
    return interval
        .filter(text -> SECONDS.containsKey(unit))
        .flatMap(text -> rate(1 / (Double.parseDouble(text) * SECONDS.getOrDefault(unit, 1.0))));
  }

  /** Intervals are often stored in single precision, which is good for six digits. */
  private static Optional<FrameRate> rate(double hertz) {
    return hertz > 1e-6 && hertz < 1e6
        ? Optional.of(FrameRate.parse(new BigDecimal(hertz, new MathContext(6)).toPlainString()))
        : Optional.empty();
  }

  private static int count(Optional<String> text) {
    return text.map(Integer::valueOf).orElse(1);
  }

  private static Optional<String> entry(String description, String key) {
    return first("(?m)^" + key + "=(\\S+)", description);
  }

  /** The opening tags of one name. Nothing but their attributes is needed of the XML. */
  private static List<String> elements(String xml, String name) {
    return Pattern.compile("<(\\w+:)?" + name + "[\\s/>][^>]*")
        .matcher(xml)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private static Optional<String> attribute(String element, String name) {
    return first("\\s" + name + "\\s*=\\s*[\"']([^\"']*)", element);
  }

  private static Optional<String> first(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .findFirst();
  }

  private static int[] inOrder(int pages) {
    return IntStream.range(0, pages).toArray();
  }

  private static int[] pick(int[] values, int[] positions) {
    return Arrays.stream(positions).map(k -> values[k]).toArray();
  }
}
