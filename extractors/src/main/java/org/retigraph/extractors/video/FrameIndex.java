package org.retigraph.extractors.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_NEW_EXTRADATA;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_PALETTE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_get_side_data;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.javacpp.SizeTPointer;

/**
 * What a video's packets say without being decoded.
 *
 * @param times each frame's, in seconds and ascending
 * @param entries for each key frame at which decoding can begin, the number of its video packet
 */
record FrameIndex(double[] times, NavigableMap<Integer, Integer> entries) {
  /** Reads all packets, and checks that none is missing at the end. */
  static FrameIndex read(Path file, Demuxer demuxer) {
    AVStream video = demuxer.video();
    boolean avi = demuxer.container().iformat().name().getString().equals("avi");
    int indexed = avformat_index_get_entries_count(video);
    DoubleStream.Builder shown = DoubleStream.builder();
    NavigableMap<Integer, Integer> keys = new TreeMap<>();
    int packets = 0;
    int frames = 0;
    double end = 0;
    // Whether some packet brings a palette or parameters that later key frames rely on.
    boolean carried = false;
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
      if ((packet.flags() & AV_PKT_FLAG_DISCARD) == 0) {
        if ((packet.flags() & AV_PKT_FLAG_KEY) != 0) {
          keys.put(frames, packets);
        }
        shown.add(tick * stamp);
        frames++;
      }
      carried |=
          av_packet_get_side_data(packet, AV_PKT_DATA_PALETTE, (SizeTPointer) null) != null
              || av_packet_get_side_data(packet, AV_PKT_DATA_NEW_EXTRADATA, (SizeTPointer) null)
                  != null;
      packets++;
    }
    double[] stored = shown.build().toArray();
    double[] times = Arrays.stream(stored).sorted().toArray();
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
    if (carried || (avi && video.codecpar().video_delay() > 0)) {
      keys.clear();
    }
    // A key frame that is stored before its turn heads frames that lean on earlier ones.
    keys.keySet().removeIf(key -> stored[key] != times[key]);
    return new FrameIndex(times, keys);
  }
}
