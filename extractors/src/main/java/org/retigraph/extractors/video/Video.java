package org.retigraph.extractors.video;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.image.Orientation;

/** A video as a player shows it: turned upright, with each held picture repeated. */
public final class Video implements Movie {
  /** Starts a pass over the pictures as they are stored. */
  @FunctionalInterface
  interface Decoder {
    FrameReader open(boolean colour);

    /** As {@link Movie#entryBefore}, in pictures. */
    default int entryBefore(int picture) {
      return picture;
    }
  }

  private final FrameSize stored;
  private final Orientation orientation;
  private final Schedule schedule;
  private final Decoder decoder;
  private final List<String> planes;

  Video(
      FrameSize stored,
      Orientation orientation,
      Schedule schedule,
      Decoder decoder,
      List<String> planes) {
    this.stored = stored;
    this.orientation = orientation;
    this.schedule = schedule;
    this.decoder = decoder;
    this.planes = planes;
  }

  /** The same without its colour planes, which is quicker to read. */
  public Video grey() {
    return new Video(stored, orientation, schedule, decoder, Planes.GREY);
  }

  /**
   * The same with other names for its planes, as when the red channel drove an ultraviolet lamp.
   */
  public Video withPlanes(List<String> names) {
    if (names.size() != planes.size()) {
      throw new IllegalArgumentException(names + " do not name the planes " + planes);
    }
    return new Video(stored, orientation, schedule, decoder, List.copyOf(names));
  }

  /** The orientation that a display matrix states. */
  static Orientation orientation(Path file, int[] matrix) {
    return Orientation.ofMatrix(matrix)
        .orElseThrow(
            () ->
                new InputException(
                    file
                        + " is to be shown turned by an angle that is not a right angle. Export it"
                        + " as it is shown."));
  }

  /** The note on pixels whose width and height differ. */
  static String oblongPixels(Path file) {
    return file
        + " has pixels that are not square. A player stretches them, but here places and sizes"
        + " count the pixels as they are stored.";
  }

  @Override
  public FrameSize size() {
    return orientation.shown(stored);
  }

  @Override
  public int frameCount() {
    return schedule.frames();
  }

  @Override
  public Optional<FrameRate> rate() {
    return schedule.rate();
  }

  @Override
  public List<String> planes() {
    return planes;
  }

  @Override
  public int entryBefore(int frame) {
    return schedule.starts()[decoder.entryBefore(schedule.pictureAt(frame))];
  }

  @Override
  public FrameReader open() {
    FrameReader pictures = decoder.open(planes.size() > 1);
    UnaryOperator<Frame> turn = turn();
    return new FrameReader() {
      private @Nullable Frame shown;
      private int decoded;
      private int position;

      @Override
      public Frame next() {
        int picture = schedule.pictureAt(position++);
        if (shown == null || picture >= decoded) {
          pictures.skip(picture - decoded);
          decoded = picture + 1;
          shown = turn.apply(pictures.next());
        }
        return shown;
      }

      @Override
      public void skip(int count) {
        position += count;
      }

      @Override
      public void close() {
        pictures.close();
      }
    };
  }

  private UnaryOperator<Frame> turn() {
    if (orientation.equals(Orientation.UPRIGHT)) {
      return UnaryOperator.identity();
    }
    int[] sources = orientation.sources(stored);
    return frame ->
        frame.map(
            size(),
            levels -> {
              float[] turned = new float[levels.length];
              for (int i = 0; i < turned.length; i++) {
                turned[i] = levels[sources[i]];
              }
              return turned;
            });
  }
}
