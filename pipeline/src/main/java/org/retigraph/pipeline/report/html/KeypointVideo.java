package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.Keypoint;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.video.Mp4Writer;
import org.retigraph.pipeline.stage.extract.FeatureBlock;

/** A short clip of the stimulus with a ring on each keypoint, in the frame where it lies. */
final class KeypointVideo {
  private static final int MOST_FRAMES = 180;
  private static final int LONGEST_SIDE = 240;

  /** Slow enough to follow. */
  private static final FrameRate RATE = new FrameRate(15, 1);

  private KeypointVideo() {}

  /** The MP4's bytes, if the features have keypoints. */
  static Optional<byte[]> of(Movie movie, FeatureBlock features, Path scratch) throws IOException {
    int first = Math.max(0, features.firstExtracted() - features.info().window() + 1);
    int end = Math.min(first + MOST_FRAMES, movie.frameCount());
    Map<Integer, Set<Keypoint>> byFrame = new HashMap<>();
    for (int frame = first; frame < end + features.info().window(); frame++) {
      for (Keypoint keypoint : features.keypoints(frame)) {
        byFrame.computeIfAbsent(frame - keypoint.lag(), key -> new HashSet<>()).add(keypoint);
      }
    }
    if (byFrame.isEmpty()) {
      return Optional.empty();
    }
    double scale = (double) LONGEST_SIDE / Math.max(movie.size().width(), movie.size().height());
    // The encoder works on whole blocks of 16 pixels.
    FrameSize size =
        new FrameSize(
            16 * (int) Math.ceil(movie.size().width() * scale / 16),
            16 * (int) Math.ceil(movie.size().height() * scale / 16));
    ImageFilter resize = ImageFilter.areaMean(movie.size(), size);
    List<Frame> frames = new ArrayList<>();
    try (FrameReader reader = movie.open()) {
      reader.skip(first);
      for (int t = first; t < end; t++) {
        Frame frame = new Frame(size.width(), size.height(), resize.apply(reader.next().pixels()));
        byFrame.getOrDefault(t, Set.of()).stream()
            .sorted(Comparator.comparingDouble(Keypoint::x))
            .forEach(
                keypoint ->
                    ring(
                        frame,
                        (keypoint.x() + 0.5) * size.width() / movie.size().width(),
                        (keypoint.y() + 0.5) * size.height() / movie.size().height(),
                        Math.max(5, keypoint.scale() * scale)));
        frames.add(frame);
      }
    }
    Path file = scratch.resolve("keypoints.mp4");
    Mp4Writer.write(Movie.of(frames), RATE, file);
    byte[] bytes = Files.readAllBytes(file);
    Files.delete(file);
    return Optional.of(bytes);
  }

  /** White inside black, so that it shows on any grey. */
  private static void ring(Frame frame, double x, double y, double radius) {
    for (int i = 0; i < frame.pixels().length; i++) {
      int row = i / frame.width();
      double off = Math.abs(Math.hypot(i % frame.width() + 0.5 - x, row + 0.5 - y) - radius);
      if (off < 2.2) {
        frame.pixels()[i] = off < 1.1 ? 255 : 0;
      }
    }
  }
}
