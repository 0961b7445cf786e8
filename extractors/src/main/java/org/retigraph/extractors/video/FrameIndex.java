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
import java.util.IntSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.javacpp.SizeTPointer;
import org.retigraph.extractors.FrameRate;

/**
 * What a video's packets say without being decoded.
 *
 * @param entries for each key frame at which decoding can begin, the number of its video packet
 */
record FrameIndex(Schedule schedule, NavigableMap<Integer, Integer> entries) {
  /** Reads all packets, and checks that none is missing at the end. */
  static FrameIndex read(Path file, Demuxer demuxer) {
    AVStream video = demuxer.video();
    boolean avi = demuxer.is(Container.AVI);
    boolean program = demuxer.is(Container.PROGRAM_STREAM);
    boolean mpeg = program || demuxer.is(Container.TRANSPORT_STREAM);
    // An MPEG stream has no index: FFmpeg only lists the places that it has happened to look at.
    int indexed = mpeg ? 0 : avformat_index_get_entries_count(video);
    DoubleStream.Builder shown = DoubleStream.builder();
    NavigableMap<Integer, Integer> keys = new TreeMap<>();
    int packets = 0;
    int frames = 0;
    double end = 0;
    long elapsed = 0;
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
        // A program stream stamps only some pictures, and each follows the one before.
        shown.add(tick * (program ? elapsed : stamp));
        elapsed += packet.duration();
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
    Schedule schedule = scheduleOf(file, demuxer, times, end);
    if (packets < indexed || (!mpeg && endsEarly(demuxer, times, schedule, end))) {
      throw Demuxer.damaged(
          file, "it ends after " + times.length + " frames, sooner than its header says");
    }
    if (carried || mpeg || (avi && video.codecpar().video_delay() > 0)) {
      keys.clear();
    }
    // A key frame that is stored before its turn heads frames that lean on earlier ones.
    keys.keySet().removeIf(key -> stored[key] != times[key]);
    return new FrameIndex(schedule, keys);
  }

  /** Times are each picture's, and {@code end} is the last packet's; both are in seconds. */
  private static Schedule scheduleOf(Path file, Demuxer demuxer, double[] times, double end) {
    AVStream video = demuxer.video();
    double tick = av_q2d(video.time_base());
    FrameRate clock = new FrameRate(video.time_base().den(), video.time_base().num());
    Schedule plain =
        Schedule.oneEach(
            times,
            tick,
            Stream.of(video.avg_frame_rate(), video.r_frame_rate())
                .filter(stated -> stated.num() > 0 && stated.den() > 0)
                .map(stated -> new FrameRate(stated.num(), stated.den())));
    if (demuxer.is(Container.GIF)) {
      int[] ticks =
          DoubleStream.concat(Arrays.stream(times), DoubleStream.of(end))
              .mapToInt(time -> (int) Math.round(time / tick))
              .toArray();
      IntSummaryStatistics delays =
          IntStream.range(0, times.length).map(i -> ticks[i + 1] - ticks[i]).summaryStatistics();
      int shortest = delays.getMin();
      // Writers merge equal frames into one of a longer delay. A rate such as 30 Hz, which the
      // clock cannot show, gives delays that are not multiples of the shortest; above 50 Hz they
      // are 1 and 2.
      return shortest > 0
              && !(shortest == 1 && delays.getMax() == 2)
              && Arrays.stream(ticks).allMatch(at -> at % shortest == 0)
          ? Schedule.holding(
              Arrays.copyOf(ticks, times.length), ticks[times.length], shortest, clock)
          : plain;
    }
    if (!demuxer.is(Container.AVI) || video.nb_frames() == times.length) {
      return plain;
    }
    AviSlots slots = AviSlots.read(file, video.index());
    // A copy from another container may round a steady rate to a finer clock.
    boolean rounded =
        slots.step() == 1
            && plain.rate().filter(rate -> rate.hertz() < 0.75 * clock.hertz()).isPresent();
    return rounded || slots.filled().length != times.length || slots.count() < video.nb_frames()
        ? plain
        : Schedule.holding(
            slots.shown(video.codecpar().video_delay()), slots.count(), slots.step(), clock);
  }

  private static boolean endsEarly(Demuxer demuxer, double[] times, Schedule schedule, double end) {
    AVStream video = demuxer.video();
    if (schedule.held() > 0) {
      return false;
    }
    double promised =
        demuxer.is(Container.AVI)
            ? video.nb_frames() * av_q2d(video.time_base())
            : (double) demuxer.container().duration() / AV_TIME_BASE;
    double frame = (times[times.length - 1] - times[0]) / Math.max(1, times.length - 1);
    // The last frame's length may be unknown, and sound tracks are padded.
    double slack = 1.5 * frame + (demuxer.container().nb_streams() > 1 ? 0.1 : 0.002);
    return end < promised - slack;
  }
}
