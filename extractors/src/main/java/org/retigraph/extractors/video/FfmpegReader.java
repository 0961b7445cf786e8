package org.retigraph.extractors.video;

import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_get;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.presets.avutil.AVERROR_EAGAIN;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;

/** Decodes a video's pictures in display order. */
final class FfmpegReader implements FrameReader {
  private final Path file;
  private final FrameSize size;

  private final AVCodecContext decoder;
  private final AVFrame decoded = av_frame_alloc();
  private final FrameConverter converter;
  private Demuxer demuxer;
  private NavigableMap<Integer, Integer> entries;
  private int packets;
  private int position;

  /** The entries are those of a {@link FrameIndex}. */
  FfmpegReader(
      Path file,
      FrameSize size,
      NavigableMap<Integer, Integer> entries,
      boolean colour,
      Consumer<String> notes) {
    this.entries = entries;
    this.file = file;
    this.size = size;
    demuxer = new Demuxer(file);
    converter = new FrameConverter(file, colour, demuxer.is(Container.AVI), notes);
    AVCodec codec = codecOf(demuxer.video());
    decoder = avcodec_alloc_context3(codec);
    avcodec_parameters_to_context(decoder, demuxer.video().codecpar());
    // By default a decoder paints over damage, and we would analyse frames that nobody saw.
    decoder.err_recognition(avcodec.AV_EF_EXPLODE | avcodec.AV_EF_CRCCHECK);
    if (codec == null || avcodec_open2(decoder, codec, (AVDictionary) null) < 0) {
      close();
      throw new InputException(
          file + " uses a codec that cannot be decoded here. Export it as H.264 or FFV1.");
    }
  }

  /** WebM keeps transparency beside each picture, where only libvpx looks for it. */
  private static AVCodec codecOf(AVStream video) {
    int id = video.codecpar().codec_id();
    if (av_dict_get(video.metadata(), "alpha_mode", null, 0) != null
        && (id == avcodec.AV_CODEC_ID_VP8 || id == avcodec.AV_CODEC_ID_VP9)) {
      return avcodec.avcodec_find_decoder_by_name(
          id == avcodec.AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
    }
    return avcodec_find_decoder(id);
  }

  @Override
  public Frame next() {
    decode();
    return converter.convert(decoded);
  }

  /** The picture that {@link #next} last gave, as the decoder made it. */
  AVFrame decoded() {
    return decoded;
  }

  @Override
  public void skip(int count) {
    int wanted = position + count;
    Map.Entry<Integer, Integer> entry = entries.lowerEntry(wanted);
    if (entry != null && entry.getValue() > packets && !enter(entry.getKey(), entry.getValue())) {
      rewind();
    }
    while (position < wanted) {
      decode();
    }
  }

  /** Decodes a key frame ahead; false if it is not the first that the decoder can then give. */
  private boolean enter(int frame, int packet) {
    while (packets <= packet) {
      if (!advance()) {
        return false;
      }
    }
    long stamp = demuxer.packet().pts();
    avcodec_flush_buffers(decoder);
    position = frame + 1;
    return avcodec_send_packet(decoder, demuxer.packet()) >= 0
        && receive()
        && decoded.pts() == stamp
        && (decoded.flags() & AVFrame.AV_FRAME_FLAG_KEY) != 0;
  }

  /** For a stream whose key frames only begin a gradual refresh. */
  private void rewind() {
    Demuxer spent = demuxer;
    demuxer = new Demuxer(file);
    spent.close();
    avcodec_flush_buffers(decoder);
    entries = Collections.emptyNavigableMap();
    packets = 0;
    position = 0;
  }

  /** Moves to the next video packet; false at the end. */
  private boolean advance() {
    while (demuxer.advance()) {
      if (demuxer.atVideo()) {
        packets++;
        return true;
      }
    }
    return false;
  }

  /** Whether the decoder gave another frame, and a whole one. */
  private boolean receive() {
    int status = avcodec_receive_frame(decoder, decoded);
    while (status == AVERROR_EAGAIN()) {
      status = avcodec_send_packet(decoder, advance() ? demuxer.packet() : null);
      if (status >= 0) {
        status = avcodec_receive_frame(decoder, decoded);
      }
    }
    return status >= 0
        && decoded.decode_error_flags() == 0
        && (decoded.flags() & AVFrame.AV_FRAME_FLAG_CORRUPT) == 0;
  }

  private void decode() {
    if (!receive()) {
      throw Demuxer.damaged(file, "decoding fails at about frame " + position);
    }
    if (decoded.width() != size.width() || decoded.height() != size.height()) {
      throw new InputException(
          file + " changes its frame size at frame " + position + ". Export it at one size.");
    }
    position++;
  }

  @Override
  public void close() {
    converter.close();
    av_frame_free(decoded);
    avcodec_free_context(decoder);
    demuxer.close();
  }
}
