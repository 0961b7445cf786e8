package org.retigraph.extractors.video;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jcodec.codecs.h264.H264Encoder;
import org.jcodec.codecs.h264.encode.RateControl;
import org.jcodec.codecs.h264.io.model.SliceType;
import org.jcodec.common.Codec;
import org.jcodec.common.MuxerTrack;
import org.jcodec.common.VideoCodecMeta;
import org.jcodec.common.VideoEncoder;
import org.jcodec.common.io.NIOUtils;
import org.jcodec.common.io.SeekableByteChannel;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Packet;
import org.jcodec.common.model.Picture;
import org.jcodec.common.model.Size;
import org.jcodec.containers.mp4.muxer.MP4Muxer;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;

/** Writes grey frames as H.264 in MP4, in pure Java. It is lossy: errors are a few grey levels. */
public final class Mp4Writer {
  private static final int FINE = 22;

  private Mp4Writer() {}

  /** Writes the whole movie, whose sides must be even. */
  public static void write(Movie movie, FrameRate rate, Path file) throws IOException {
    write(movie, rate, FINE, file);
  }

  /** The same with H.264's quantiser, from 0 to 51: each 6 more double the errors. */
  public static void write(Movie movie, FrameRate rate, int quantiser, Path file)
      throws IOException {
    FrameSize size = movie.size();
    if (size.width() % 2 != 0 || size.height() % 2 != 0) {
      throw new InputException("H.264 needs an even width and height, not " + size + ".");
    }
    H264Encoder encoder = new H264Encoder(new ConstantQuality(quantiser));
    try (SeekableByteChannel channel = NIOUtils.writableChannel(file.toFile());
        FrameReader frames = movie.open()) {
      MP4Muxer muxer = MP4Muxer.createMP4MuxerToChannel(channel);
      MuxerTrack track =
          muxer.addVideoTrack(
              Codec.H264,
              VideoCodecMeta.createSimpleVideoCodecMeta(
                  new Size(size.width(), size.height()), ColorSpace.YUV420J));
      for (int t = 0; t < movie.frameCount(); t++) {
        VideoEncoder.EncodedFrame encoded =
            encoder.encodeFrame(
                toPicture(frames.next()), ByteBuffer.allocate(4 * size.pixels() + 4096));
        track.addFrame(
            Packet.createPacket(
                encoded.getData(),
                t * rate.denominator(),
                Math.toIntExact(rate.numerator()),
                rate.denominator(),
                t,
                encoded.isKeyFrame() ? Packet.FrameType.KEY : Packet.FrameType.INTER,
                null));
      }
      muxer.finish();
    }
  }

  /** The encoder states no range, and players then assume the limited one, 16 to 235. */
  private static Picture toPicture(Frame frame) {
    Picture picture = Picture.create(frame.width(), frame.height(), ColorSpace.YUV420J);
    byte[] luma = picture.getPlaneData(0);
    for (int i = 0; i < frame.pixels().length; i++) {
      luma[i] = (byte) (Math.round(16 + frame.pixels()[i] * 219 / 255) - 128);
    }
    return picture;
  }

  private record ConstantQuality(int quantiser) implements RateControl {
    @Override
    public int startPicture(Size size, int mostBytes, SliceType type) {
      return quantiser;
    }

    @Override
    public int initialQpDelta() {
      return 0;
    }

    @Override
    public int accept(int bits) {
      return 0;
    }
  }
}
