package org.retigraph.extractors.video;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jcodec.codecs.h264.H264Decoder;
import org.jcodec.codecs.h264.io.model.SeqParameterSet;
import org.jcodec.common.DemuxerTrack;
import org.jcodec.common.io.NIOUtils;
import org.jcodec.common.io.SeekableByteChannel;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Packet;
import org.jcodec.common.model.Picture;
import org.jcodec.containers.mp4.MP4Packet;
import org.jcodec.containers.mp4.demuxer.MP4Demuxer;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;

/** JCodec yields pictures in decoding order; this holds each back until it is due. */
final class JcodecReader implements FrameReader {
  private final Path file;
  private final FrameSize size;
  private final long[] displayTimes;
  private final boolean fullRange;
  private final Picture buffer;
  private final SeekableByteChannel channel;
  private final DemuxerTrack track;
  private final H264Decoder decoder;
  private final Map<Long, Frame> waiting = new HashMap<>();
  private int position;

  JcodecReader(Path file, SeqParameterSet format, FrameSize size, long[] displayTimes) {
    this.file = file;
    this.size = size;
    this.displayTimes = displayTimes;
    fullRange = format.vuiParams != null && format.vuiParams.videoFullRangeFlag;
    buffer =
        Picture.create(
            16 * (format.picWidthInMbsMinus1 + 1),
            16 * (format.picHeightInMapUnitsMinus1 + 1),
            ColorSpace.YUV420);
    try {
      channel = NIOUtils.readableChannel(file.toFile());
      track = MP4Demuxer.createMP4Demuxer(channel).getVideoTrack();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    decoder = H264Decoder.createH264DecoderFromCodecPrivate(track.getMeta().getCodecPrivate());
  }

  @Override
  public Frame next() {
    try {
      Frame due = waiting.remove(displayTimes[position]);
      while (due == null) {
        Packet packet = track.nextFrame();
        waiting.put(
            ((MP4Packet) packet).getMediaPts(),
            toGrey(decoder.decodeFrame(packet.getData(), buffer.getData())));
        due = waiting.remove(displayTimes[position]);
      }
      position++;
      return due;
    } catch (IOException | RuntimeException e) {
      throw JcodecMovie.refusal(file, "decoding fails at about frame " + position);
    }
  }

  private Frame toGrey(Picture picture) {
    byte[] luma = picture.getPlaneData(0);
    float[] pixels = new float[size.pixels()];
    for (int row = 0, at = 0; row < size.height(); row++) {
      for (int x = 0; x < size.width(); x++) {
        // JCodec stores samples less 128. Limited range runs from 16 to 235.
        int value = luma[row * picture.getWidth() + x] + 128;
        pixels[at++] =
            fullRange ? value : Math.max(0, Math.min(255, Math.round((value - 16) * 255f / 219)));
      }
    }
    return new Frame(size.width(), size.height(), pixels);
  }

  @Override
  public void close() {
    NIOUtils.closeQuietly(channel);
  }
}
