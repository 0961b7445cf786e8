package org.retigraph.pipeline.stage.split;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.retigraph.extractors.InputException;

/** The frames from {@code from} up to but not including {@code to}, written {@code FROM:TO}. */
public record FrameRange(int from, int to) {
  public FrameRange {
    if (from < 0 || to <= from) {
      throw new IllegalArgumentException(
          "the range must start at 0 or later and end after its start");
    }
  }

  public static FrameRange parse(String text) {
    Matcher match = Pattern.compile("(\\d{1,9})\\s*:\\s*(\\d{1,9})").matcher(text);
    if (!match.matches()) {
      throw new IllegalArgumentException("write FROM:TO, as in 41:1141, which leaves out frame TO");
    }
    return new FrameRange(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
  }

  /** The wanted frames of a stimulus, or all if none are named. */
  public static FrameRange within(int frameCount, Optional<FrameRange> wanted) {
    FrameRange range = wanted.orElse(new FrameRange(0, frameCount));
    if (range.to() > frameCount) {
      throw new InputException(
          "protocol.frames="
              + range
              + " goes past the "
              + frameCount
              + " frames that there are. Shorten it.");
    }
    return range;
  }

  @Override
  public String toString() {
    return from + ":" + to;
  }
}
