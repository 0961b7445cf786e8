package org.retigraph.extractors.video;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_ALPHA;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_PAL;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_PLANAR;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_RGB;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GBRAP;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GBRAP16LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY16LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY8;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;
import static org.bytedeco.ffmpeg.global.swscale.SWS_ACCURATE_RND;
import static org.bytedeco.ffmpeg.global.swscale.SWS_FULL_CHR_H_INT;
import static org.bytedeco.ffmpeg.global.swscale.SWS_POINT;
import static org.bytedeco.ffmpeg.global.swscale.sws_alloc_context;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale_frame;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.image.Transparency;

/** Turns FFmpeg's decoded pictures into frames of full-range levels. */
final class FrameConverter implements AutoCloseable {
  /** Where FFmpeg's planar formats keep red, green and blue; opacity comes fourth. */
  private static final int[] RGB_PLANES = {2, 0, 1};

  private static final int OPACITY_PLANE = 3;

  private final Path file;
  private final boolean colour;
  private final boolean padded;
  private final Consumer<String> notes;
  private final AVFrame converted = av_frame_alloc();
  private final SwsContext toGrey = sws_alloc_context();

  /** Chroma is repeated and not interpolated, so that a check's colour stays within the check. */
  private final SwsContext toColour =
      sws_alloc_context().flags(SWS_POINT | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND);

  /**
   * Prepares to convert.
   *
   * @param padded whether a fourth plane that is all zero only pads the pixels, as it does in AVI
   */
  FrameConverter(Path file, boolean colour, boolean padded, Consumer<String> notes) {
    this.file = file;
    this.colour = colour;
    this.padded = padded;
    this.notes = notes;
  }

  static boolean storesColour(AVFrame picture) {
    AVPixFmtDescriptor format = av_pix_fmt_desc_get(picture.format());
    return format.nb_components() > 2 || (format.flags() & AV_PIX_FMT_FLAG_PAL) != 0;
  }

  Frame convert(AVFrame picture) {
    AVPixFmtDescriptor format = av_pix_fmt_desc_get(picture.format());
    boolean deep = format.comp(0).depth() > 8;
    boolean alpha = (format.flags() & AV_PIX_FMT_FLAG_ALPHA) != 0;
    float[] grey;
    if (hasPlaneOfLuma(format) && picture.linesize(0) > 0) {
      // The scaler would take a third as long as the decoder to do no more than this.
      grey = levels(picture, 0, false, picture.color_range() == AVCOL_RANGE_JPEG);
    } else {
      scale(toGrey, picture, deep ? AV_PIX_FMT_GRAY16LE : AV_PIX_FMT_GRAY8);
      grey = levels(0, deep);
    }
    if (colour || alpha) {
      scale(toColour, picture, deep ? AV_PIX_FMT_GBRAP16LE : AV_PIX_FMT_GBRAP);
    }
    List<float[]> planes =
        colour
            ? Arrays.stream(RGB_PLANES).mapToObj(plane -> levels(plane, deep)).toList()
            : List.of(grey);
    if (alpha) {
      flatten(
          colour ? Stream.concat(Stream.of(grey), planes.stream()).toList() : planes,
          levels(OPACITY_PLANE, deep));
    }
    return new Frame(picture.width(), picture.height(), grey, planes);
  }

  private static boolean hasPlaneOfLuma(AVPixFmtDescriptor format) {
    return (format.flags() & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PLANAR))
            == AV_PIX_FMT_FLAG_PLANAR
        && format.nb_components() > 2
        && format.comp(0).depth() == 8;
  }

  private void flatten(List<float[]> images, float[] opacity) {
    boolean transparent = false;
    boolean visible = false;
    for (int i = 0; i < opacity.length; i++) {
      opacity[i] /= 255;
      transparent |= opacity[i] < 1;
      visible |= opacity[i] > 0;
    }
    if (transparent && (visible || !padded)) {
      images.forEach(image -> Transparency.flatten(image, opacity));
      notes.accept(Transparency.note(file));
    }
  }

  private void scale(SwsContext scaler, AVFrame picture, int format) {
    av_frame_unref(converted);
    // The scaler refuses to make a progressive frame from an interlaced one.
    converted
        .width(picture.width())
        .height(picture.height())
        .format(format)
        .color_range(AVCOL_RANGE_JPEG)
        .flags(picture.flags() & AVFrame.AV_FRAME_FLAG_INTERLACED);
    if (sws_scale_frame(scaler, converted, picture) < 0) {
      throw new InputException(
          file + " has a pixel format that cannot be read. Export it as H.264 or FFV1.");
    }
  }

  /** One plane of the last conversion, from 0 to 255. */
  private float[] levels(int plane, boolean deep) {
    return levels(converted, plane, deep, true);
  }

  private static float[] levels(AVFrame picture, int plane, boolean deep, boolean fullRange) {
    int width = picture.width();
    int height = picture.height();
    // Rows are padded.
    int stride = picture.linesize(plane);
    ByteBuffer bytes =
        picture
            .data(plane)
            .capacity((long) stride * height)
            .asByteBuffer()
            .order(ByteOrder.LITTLE_ENDIAN);
    float[] levels = new float[width * height];
    byte[] line = new byte[width];
    for (int row = 0; row < height; row++) {
      if (deep) {
        for (int x = 0; x < width; x++) {
          levels[row * width + x] = bytes.getChar(row * stride + 2 * x) / 257f;
        }
      } else {
        bytes.get(row * stride, line);
        Luma.convert(line, fullRange, levels, row * width);
      }
    }
    return levels;
  }

  @Override
  public void close() {
    sws_freeContext(toGrey);
    sws_freeContext(toColour);
    av_frame_free(converted);
  }
}
