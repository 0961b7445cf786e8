package org.retigraph.extractors.video;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jcodec.codecs.h264.H264Utils;
import org.jcodec.codecs.h264.io.model.SeqParameterSet;
import org.jcodec.codecs.h264.io.model.SliceHeader;
import org.jcodec.codecs.h264.io.model.SliceType;
import org.jcodec.common.Codec;
import org.jcodec.common.DemuxerTrack;
import org.jcodec.common.io.NIOUtils;
import org.jcodec.common.io.SeekableByteChannel;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Packet;
import org.jcodec.containers.mp4.MP4Packet;
import org.jcodec.containers.mp4.boxes.Edit;
import org.jcodec.containers.mp4.demuxer.AbstractMP4DemuxerTrack;
import org.jcodec.containers.mp4.demuxer.MP4Demuxer;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.Planes;

/**
 * Opens MP4 files of 8-bit 4:2:0 H.264 in pure Java. It gives the same grey frames as {@link
 * FfmpegMovie} and the same colours but for rounding, and refuses what it would decode differently.
 */
public final class JcodecMovie {
  private static final int HIGH_PROFILE = 100;

  private JcodecMovie() {}

  /** The video in grey. */
  public static Movie of(Path file) {
    return open(file, note -> {}).grey();
  }

  /** The video in colour; {@code notes} gets what the user should know. */
  public static Video open(Path file, Consumer<String> notes) {
    InputException.requireFile(file);
    Container.require(file);
    try (SeekableByteChannel channel = NIOUtils.readableChannel(file.toFile())) {
      MP4Demuxer demuxer = MP4Demuxer.createMP4Demuxer(channel);
      DemuxerTrack track = demuxer.getVideoTrack();
      if (track.getMeta().getCodec() != Codec.H264) {
        throw refusal(file, "it is not H.264");
      }
      ByteBuffer sps = H264Utils.getRawSPS(track.getMeta().getCodecPrivate()).get(0);
      SeqParameterSet format = H264Utils.readSPS(sps);
      if (format.profileIdc > HIGH_PROFILE
          || !ColorSpace.YUV420J.equals(format.chromaFormatIdc)
          || !format.frameMbsOnlyFlag
          || format.frameCropLeftOffset + format.frameCropTopOffset > 0) {
        throw refusal(file, "it is not progressive, lossy, 8-bit 4:2:0 H.264");
      }
      // Code 1 stands for square pixels, and 0 for unknown ones.
      if (format.vuiParams != null
          && format.vuiParams.aspectRatioInfoPresentFlag
          && format.vuiParams.aspectRatio.getValue() > 1) {
        notes.accept(Video.oblongPixels(file));
      }
      return scan(file, (AbstractMP4DemuxerTrack) track, format, demuxer.getMovie().getTimescale());
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw refusal(file, "it is not a whole MP4 file");
    }
  }

  private static Video scan(
      Path file, AbstractMP4DemuxerTrack track, SeqParameterSet format, double movieScale)
      throws IOException {
    LongStream.Builder stamps = LongStream.builder();
    var slices = new org.jcodec.codecs.h264.decode.FrameReader();
    slices.addSpsList(H264Utils.getRawSPS(track.getMeta().getCodecPrivate()));
    slices.addPpsList(H264Utils.getRawPPS(track.getMeta().getCodecPrivate()));
    for (Packet packet = track.nextFrame(); packet != null; packet = track.nextFrame()) {
      stamps.add(((MP4Packet) packet).getMediaPts());
      slices
          .readFrame(H264Utils.splitFrame(packet.getData()))
          .forEach(slice -> requireExact(file, slice.getSliceHeader()));
    }
    long[] times = stamps.build().sorted().toArray();
    if (times.length != track.getFrameCount() || times.length == 0) {
      throw Demuxer.damaged(file, "it ends after " + times.length + " frames");
    }
    FrameRate mean =
        new FrameRate(times.length * track.getTimescale(), track.getDuration().getNum());
    double tick = 1.0 / track.getTimescale();
    List<Edit> edits = Objects.requireNonNullElse(track.getEdits(), List.of());
    if (edits.size() > 1
        || edits.stream()
            .anyMatch(
                edit ->
                    edit.getMediaTime() > times[0]
                        || edit.getDuration() / movieScale
                            < tick * (times[times.length - 1] - edit.getMediaTime()))) {
      throw refusal(file, "it has been edited without encoding it again");
    }
    double[] seconds = Arrays.stream(times).mapToDouble(time -> time * tick).toArray();
    // Pictures are whole macroblocks of 16 pixels; cropping is counted in chroma samples.
    FrameSize size =
        new FrameSize(
            16 * (format.picWidthInMbsMinus1 + 1) - 2 * format.frameCropRightOffset,
            16 * (format.picHeightInMapUnitsMinus1 + 1) - 2 * format.frameCropBottomOffset);
    return new Video(
        size,
        Video.orientation(file, track.getBox().getTrackHeader().getMatrix()),
        Schedule.oneEach(seconds, tick, Stream.of(mean)),
        colour -> new JcodecReader(file, format, size, times, colour),
        Planes.RGB);
  }

  /** JCodec 0.2.5 decodes these three coding tools wrongly, and without complaint. */
  private static void requireExact(Path file, SliceHeader slice) {
    boolean bidirectional = slice.sliceType == SliceType.B;
    if (slice.disableDeblockingFilterIdc == 1) {
      throw refusal(file, "its deblocking filter is off");
    }
    if (bidirectional && !slice.directSpatialMvPredFlag) {
      throw refusal(file, "it uses temporal direct prediction");
    }
    if (bidirectional && slice.pps.weightedBipredIdc != 0 && !slice.pps.weightedPredFlag) {
      throw refusal(file, "it weights B-frames but not P-frames");
    }
  }

  static InputException refusal(Path file, String cause) {
    return new InputException(
        "JCodec cannot read " + file + ": " + cause + ". Use movie.decoder=ffmpeg.");
  }
}
