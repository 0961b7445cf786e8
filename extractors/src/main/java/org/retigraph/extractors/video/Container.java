package org.retigraph.extractors.video;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.retigraph.extractors.InputException;

/** The kinds of video file that are read, with FFmpeg's name for each and what it begins with. */
enum Container {
  MP4("mov", "....(ftyp|moov|mdat|free|skip|wide|pnot)"),
  AVI("avi", "RIFF....AVI"),
  MATROSKA("matroska", "\\x1a\\x45\\xdf\\xa3"),
  PROGRAM_STREAM("mpeg", "\\x00\\x00\\x01\\xba"),
  TRANSPORT_STREAM("mpegts", "(G.{187}){3}|(....G.{187}){3}"),
  GIF("gif", "GIF8[79]a");

  private static final Pattern IMAGE =
      Pattern.compile("\\x89PNG|\\xff\\xd8\\xff|BM....\\x00{4}", Pattern.DOTALL);

  private final String demuxer;
  private final Pattern signature;

  Container(String demuxer, String signature) {
    this.demuxer = demuxer;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  String demuxer() {
    return demuxer;
  }

  /** All of them, as FFmpeg takes a list. */
  static String demuxers() {
    return Arrays.stream(values()).map(Container::demuxer).collect(Collectors.joining(","));
  }

  /**
   * Refuses a file that does not even begin like a video, so that it is not called a broken one.
   */
  static void require(Path file) {
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = new String(in.readNBytes(1024), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (IMAGE.matcher(start).lookingAt()) {
      throw new InputException(
          file
              + " is a PNG, JPEG or BMP image. Name a folder that holds one image for each frame.");
    }
    if (Arrays.stream(values()).noneMatch(kind -> kind.signature.matcher(start).lookingAt())) {
      throw new InputException(
          file
              + " is a file of unknown kind. Save a movie as MP4, MOV, AVI, MKV, WebM, MPEG or GIF,"
              + " and numbers as .npy, .npz, MAT, HDF5, TIFF or UTF-8 text.");
    }
  }
}
