package org.retigraph.extractors.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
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
  private final int frameCount;
  private final Optional<FrameRate> rate;

  private FfmpegMovie(Path file, FrameSize size, int frameCount, Optional<FrameRate> rate) {
    this.file = file;
    this.size = size;
    this.frameCount = frameCount;
    this.rate = rate;
  }

  /** Counts the frames and checks their timing, without decoding them. */
  public static Movie of(Path file) {
    InputException.requireFile(file);
    try (Demuxer demuxer = new Demuxer(file)) {
      AVStream video = demuxer.video();
      double[] times = frameTimes(file, demuxer);
      double tick = av_q2d(video.time_base());
      Optional<FrameRate> rate =
          Stream.of(video.avg_frame_rate(), video.r_frame_rate())
              .filter(stated -> stated.num() > 0 && stated.den() > 0)
              .map(stated -> new FrameRate(stated.num(), stated.den()))
              .filter(stated -> SteadyRate.keeps(stated, times, tick))
              .findFirst();
      if (video.codecpar().width() < 1) {
        throw Demuxer.damaged(file, "it states no frame size");
      }
      return new FfmpegMovie(
          file,
          new FrameSize(video.codecpar().width(), video.codecpar().height()),
          times.length,
          rate);
    }
  }

  /** Each frame's time in seconds, in order, after checking that none is missing at the end. */
  private static double[] frameTimes(Path file, Demuxer demuxer) {
    AVStream video = demuxer.video();
    boolean avi = demuxer.container().iformat().name().getString().equals("avi");
    int indexed = avformat_index_get_entries_count(video);
    DoubleStream.Builder shown = DoubleStream.builder();
    int packets = 0;
    double end = 0;
    while (demuxer.advance()) {
      AVPacket packet = demuxer.packet();
      double tick = av_q2d(demuxer.container().streams(packet.stream_index()).time_base());
      // AVI stores no display times, only one slot for each frame.
      long stamp = avi || packet.pts() == AV_NOPTS_VALUE ? packet.dts() : packet.pts();
      end = Math.max(end, tick * (stamp + packet.duration()));
      if (!demuxer.atVideo()) {
        continue;
      }
      if ((packet.flags() & AV_PKT_FLAG_CORRUPT) != 0) {
        throw Demuxer.damaged(file, "frame " + packets + " is incomplete");
      }
      packets++;
      if ((packet.flags() & AV_PKT_FLAG_DISCARD) == 0) {
        shown.add(tick * stamp);
      }
    }
    double[] times = shown.build().sorted().toArray();
    if (times.length == 0) {
      throw Demuxer.damaged(file, "it holds no frame");
    }
    double promised =
        avi
            ? video.nb_frames() * av_q2d(video.time_base())
            : (double) demuxer.container().duration() / AV_TIME_BASE;
    double frame = (times[times.length - 1] - times[0]) / Math.max(1, times.length - 1);
    // The last frame's length may be unknown, and sound tracks are padded.
    double slack = 1.5 * frame + (demuxer.container().nb_streams() > 1 ? 0.1 : 0.002);
    if (packets < indexed || end < promised - slack) {
      throw Demuxer.damaged(
          file, "it ends after " + times.length + " frames, sooner than its header says");
    }
    return times;
  }

  @Override
  public FrameSize size() {
    return size;
  }

  @Override
  public int frameCount() {
    return frameCount;
  }

  @Override
  public Optional<FrameRate> rate() {
    return rate;
  }

  @Override
  public FrameReader open() {
    return new FfmpegReader(file, size);
  }
}
