package org.retigraph.extractors.video;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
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
  /** H.264's codes for colour matrices other than that of Rec. 601. */
  private static final int REC_709 = 1;

  private static final int REC_2020 = 9;

  private final Path file;
  private final FrameSize size;
  private final long[] displayTimes;
  private final boolean fullRange;
  private final boolean colour;

  /** The shares of red and of blue in luma. */
  private final float[] shares;

  private final Picture buffer;
  private final SeekableByteChannel channel;
  private final DemuxerTrack track;
  private final H264Decoder decoder;
  private final Map<Long, Frame> waiting = new HashMap<>();
  private int position;

  JcodecReader(
      Path file, SeqParameterSet format, FrameSize size, long[] displayTimes, boolean colour) {
    this.colour = colour;
    this.file = file;
    this.size = size;
    this.displayTimes = displayTimes;
    fullRange = format.vuiParams != null && format.vuiParams.videoFullRangeFlag;
    shares =
        switch (format.vuiParams == null ? 0 : format.vuiParams.matrixCoefficients) {
          case REC_709 -> new float[] {0.2126f, 0.0722f};
          case REC_2020 -> new float[] {0.2627f, 0.0593f};
          default -> new float[] {0.299f, 0.114f};
        };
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
            toFrame(decoder.decodeFrame(packet.getData(), buffer.getData())));
        due = waiting.remove(displayTimes[position]);
      }
      position++;
      return due;
    } catch (IOException | RuntimeException e) {
      throw JcodecMovie.refusal(file, "decoding fails at about frame " + position);
    }
  }

  private Frame toFrame(Picture picture) {
    byte[][] samples = picture.getData();
    float[] grey = new float[size.pixels()];
    float[][] rgb = new float[3][colour ? grey.length : 0];
    float chromaGain = fullRange ? 2 : 2 * 255f / 224;
    for (int row = 0, at = 0; row < size.height(); row++) {
      for (int x = 0; x < size.width(); x++, at++) {
        // JCodec stores samples less 128. In limited range, chroma runs from 16 to 240.
        int value = samples[0][row * picture.getWidth() + x] + 128;
        float luma = fullRange ? value : Luma.stretched(value);
        grey[at] = Luma.level(luma);
        if (colour) {
          int site = row / 2 * (picture.getWidth() / 2) + x / 2;
          float red = luma + chromaGain * (1 - shares[0]) * samples[2][site];
          float blue = luma + chromaGain * (1 - shares[1]) * samples[1][site];
          rgb[0][at] = Luma.level(red);
          rgb[1][at] =
              Luma.level((luma - shares[0] * red - shares[1] * blue) / (1 - shares[0] - shares[1]));
          rgb[2][at] = Luma.level(blue);
        }
      }
    }
    return new Frame(size.width(), size.height(), grey, colour ? List.of(rgb) : List.of(grey));
  }

  @Override
  public void close() {
    NIOUtils.closeQuietly(channel);
  }
}
