package org.retigraph.extractors.network;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One number for all of a network's channels, or one for each, written with commas between. */
public record PerChannel(List<Double> values) {
  public PerChannel {
    values = List.copyOf(values);
    if (values.isEmpty() || !values.stream().allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("it needs a finite number, or one for each channel");
    }
  }

  public static PerChannel of(double... values) {
    return new PerChannel(Arrays.stream(values).boxed().toList());
  }

  public static PerChannel parse(String text) {
    try {
      return of(Arrays.stream(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "it must be a number, or one for each channel, such as 0.485,0.456,0.406", e);
    }
  }

  double at(int channel) {
    return values.get(values.size() == 1 ? 0 : channel);
  }

  boolean suits(int channels) {
    return values.size() == 1 || values.size() == channels;
  }

  @Override
  public String toString() {
    return values.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
