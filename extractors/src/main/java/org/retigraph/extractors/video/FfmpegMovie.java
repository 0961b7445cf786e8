package org.retigraph.extractors.video;

import static org.bytedeco.ffmpeg.global.avformat.av_guess_sample_aspect_ratio;
import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_side_data;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVFrameSideData;
import org.bytedeco.ffmpeg.avutil.AVRational;
import org.bytedeco.javacpp.IntPointer;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.image.Orientation;

/** Opens video files with FFmpeg's libraries: MP4, MOV, AVI, MKV, WebM, MPEG and GIF. */
public final class FfmpegMovie {
  private static final int MATRIX_LENGTH = 9;

  private FfmpegMovie() {}

  /** The video in grey. */
  public static Movie of(Path file) {
    return open(file, note -> {}).grey();
  }

  /**
   * The video in colour, unless it is stored as grey. Its frames are counted and their timing is
   * checked, but only the first is decoded.
   *
   * @param notes gets what the user should know, now or while frames are read
   */
  public static Video open(Path file, Consumer<String> notes) {
    InputException.requireFile(file);
    try (Demuxer demuxer = new Demuxer(file)) {
      AVCodecParameters format = demuxer.video().codecpar();
      FrameIndex index = FrameIndex.read(file, demuxer);
      if (format.width() < 1) {
        throw Demuxer.damaged(file, "it states no frame size");
      }
      FrameSize size = new FrameSize(format.width(), format.height());
      if (index.schedule().held() > 0) {
        notes.accept(
            file
                + " holds some pictures for longer than a frame. They were repeated, which gives "
                + index.schedule().held()
                + " of its "
                + index.schedule().frames()
                + " frames.");
      }
      try (FfmpegReader reader = new FfmpegReader(file, size, index.entries(), false, notes)) {
        reader.next();
        AVFrame first = reader.decoded();
        if ((first.flags() & AVFrame.AV_FRAME_FLAG_INTERLACED) != 0) {
          notes.accept(file + " is interlaced. Each frame was read with both of its fields.");
        }
        AVRational shape =
            av_guess_sample_aspect_ratio(demuxer.container(), demuxer.video(), first);
        if (shape.num() > 0 && shape.num() != shape.den()) {
          notes.accept(Video.oblongPixels(file));
        }
        return new Video(
            size,
            orientation(file, first),
            index.schedule(),
            new Video.Decoder() {
              @Override
              public FrameReader open(boolean colour) {
                return new FfmpegReader(file, size, index.entries(), colour, notes);
              }

              /** A reader that skips begins with a key frame, and gives the pictures after it. */
              @Override
              public int entryBefore(int picture) {
                Integer key = index.entries().lowerKey(picture);
                return key == null ? picture : key + 1;
              }
            },
            FrameConverter.storesColour(first) ? Planes.RGB : Planes.GREY);
      }
    }
  }

  /** The decoder puts the container's display matrix, or else the stream's own, on the frame. */
  private static Orientation orientation(Path file, AVFrame frame) {
    AVFrameSideData side = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (side == null || side.size() < MATRIX_LENGTH * Integer.BYTES) {
      return Orientation.UPRIGHT;
    }
    int[] matrix = new int[MATRIX_LENGTH];
    new IntPointer(side.data()).get(matrix);
    return Video.orientation(file, matrix);
  }
}
