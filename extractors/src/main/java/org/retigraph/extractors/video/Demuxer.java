package org.retigraph.extractors.video;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.av_find_best_stream;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.BytePointer;
import org.retigraph.extractors.InputException;

/** The packets of a local video file, by FFmpeg's libavformat. */
final class Demuxer implements AutoCloseable {
  private final Path file;
  private final AVFormatContext container = new AVFormatContext(null);
  private final AVPacket packet = av_packet_alloc();
  private final AVStream video;

  Demuxer(Path file) {
    this.file = file;
    av_log_set_level(AV_LOG_QUIET);
    // A playlist in disguise must not make FFmpeg open other files or the network.
    AVDictionary options = new AVDictionary(null);
    av_dict_set(options, "protocol_whitelist", "file", 0);
    av_dict_set(options, "format_whitelist", Container.demuxers(), 0);
    int status;
    try (BytePointer url =
        new BytePointer("file:" + file.toAbsolutePath(), StandardCharsets.UTF_8)) {
      status = avformat_open_input(container, url, null, options);
    }
    av_dict_free(options);
    if (status >= 0) {
      status = avformat_find_stream_info(container, (AVDictionary) null);
    }
    boolean opened = status >= 0;
    if (opened) {
      status = av_find_best_stream(container, AVMEDIA_TYPE_VIDEO, -1, -1, (AVCodec) null, 0);
    }
    if (status < 0) {
      avformat_close_input(container);
      av_packet_free(packet);
      Container.require(file);
      throw opened
          ? new InputException(
              file
                  + " holds no video: it has only sound or other data, or is cut off. Name the"
                  + " movie's file.")
          : damaged(file, "its header or index cannot be read");
    }
    video = container.streams(status);
  }

  AVFormatContext container() {
    return container;
  }

  boolean is(Container kind) {
    return container.iformat().name().getString().split(",", -1)[0].equals(kind.demuxer());
  }

  AVStream video() {
    return video;
  }

  /** The packet that {@link #advance()} last read. */
  AVPacket packet() {
    return packet;
  }

  boolean atVideo() {
    return packet.stream_index() == video.index();
  }

  /** Reads the next packet of any stream; false at the end. */
  boolean advance() {
    av_packet_unref(packet);
    int status = av_read_frame(container, packet);
    if (status < 0 && status != AVERROR_EOF) {
      throw damaged(file, "its packets cannot all be read");
    }
    return status >= 0;
  }

  static InputException damaged(Path file, String evidence) {
    return new InputException(
        file + " is cut off or damaged: " + evidence + ". Copy or export it again.");
  }

  @Override
  public void close() {
    av_packet_free(packet);
    avformat_close_input(container);
  }
}
