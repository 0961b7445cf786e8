package org.retigraph.extractors.video;

import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;

/** A video file read by FFmpeg's libraries: MP4, MOV, AVI, MKV or WebM. */
public final class FfmpegMovie implements Movie {
  private final Path file;
  private final FrameSize size;
  private final FrameIndex index;
  private final Optional<FrameRate> rate;

  private FfmpegMovie(Path file, FrameSize size, FrameIndex index, Optional<FrameRate> rate) {
    this.file = file;
    this.size = size;
    this.index = index;
    this.rate = rate;
  }

  /** Counts the frames and checks their timing, without decoding them. */
  public static Movie of(Path file) {
    InputException.requireFile(file);
    try (Demuxer demuxer = new Demuxer(file)) {
      AVStream video = demuxer.video();
      FrameIndex index = FrameIndex.read(file, demuxer);
      double tick = av_q2d(video.time_base());
      Optional<FrameRate> rate =
          Stream.of(video.avg_frame_rate(), video.r_frame_rate())
              .filter(stated -> stated.num() > 0 && stated.den() > 0)
              .map(stated -> new FrameRate(stated.num(), stated.den()))
              .filter(stated -> SteadyRate.keeps(stated, index.times(), tick))
              .findFirst();
      if (video.codecpar().width() < 1) {
        throw Demuxer.damaged(file, "it states no frame size");
      }
      return new FfmpegMovie(
          file, new FrameSize(video.codecpar().width(), video.codecpar().height()), index, rate);
    }
  }

  @Override
  public FrameSize size() {
    return size;
  }

  @Override
  public int frameCount() {
    return index.times().length;
  }

  @Override
  public Optional<FrameRate> rate() {
    return rate;
  }

  @Override
  public FrameReader open() {
    return new FfmpegReader(file, size, index.entries());
  }
}
