package org.retigraph.pipeline.stage.extract;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.Keypoint;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.util.io.AtomicFile;
import org.retigraph.pipeline.util.io.OutputFile;
import org.retigraph.pipeline.util.io.Overwrite;
import org.retigraph.pipeline.util.io.Sidecar;

/**
 * Writes vectors as they arrive to a float32 {@code .npy} file, and their description beside it.
 */
public final class FeatureWriter {
  private final Path file;
  private final SortedMap<Integer, List<Keypoint>> keypoints = new TreeMap<>();
  private final Set<Integer> blankRows = new TreeSet<>();

  private final OutputFile output;

  /** Checks, before any work is done, that no input and nobody's work would be overwritten. */
  public FeatureWriter(Path file, Collection<Path> inputs, Overwrite overwrite) {
    output = OutputFile.ofArray(file, "features", inputs, overwrite);
    this.file = file;
  }

  /**
   * One extractor's columns.
   *
   * @param deliver hands all its chunks to the receiver that it is given
   */
  public record Part(FeatureInfo info, Consumer<Consumer<FeatureChunk>> deliver) {}

  /** Writes the parts side by side, for the frames that all of them have. */
  public FeatureInfo write(
      List<Part> parts,
      Recipe recipe,
      Optional<FrameRate> rate,
      Optional<List<Integer>> images,
      Optional<Replays> replays,
      BitSet trainedOn) {
    FeatureInfo info = FeatureInfo.joined(parts.stream().map(Part::info).toList());
    output.write(() -> write(parts, info, recipe, rate, images, replays, trainedOn));
    return info;
  }

  private void write(
      List<Part> parts,
      FeatureInfo info,
      Recipe recipe,
      Optional<FrameRate> rate,
      Optional<List<Integer>> images,
      Optional<Replays> replays,
      BitSet trainedOn) {
    AtomicFile.write(
        file,
        partial -> {
          try (FileChannel channel =
              FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            byte[] header = NpyHeader.encode("<f4", info.count(), info.layout().size());
            put(channel, ByteBuffer.wrap(header), 0);
            long start = header.length;
            for (Part part : parts) {
              long columnStart = start;
              part.deliver().accept(chunk -> writeRows(channel, columnStart, info, chunk));
              start += (long) Float.BYTES * part.info().layout().size();
            }
          }
          // Before the array takes its name: a full disk then leaves the earlier pair whole.
          Sidecar.write(
              file,
              new FeatureDescription(
                  FeatureDescription.FORMAT,
                  FeatureDescription.VERSION,
                  info.name(),
                  info.frames(),
                  info.firstFrame(),
                  info.window(),
                  info.size(),
                  rate.map(FrameRate::toString),
                  recipe,
                  info.layout().features(),
                  List.copyOf(blankRows),
                  keypoints,
                  images,
                  replays,
                  Optional.of(Replays.Span.of(trainedOn)).filter(spans -> !spans.isEmpty())));
        });
  }

  private synchronized void writeRows(
      FileChannel channel, long start, FeatureInfo info, FeatureChunk chunk) {
    int end = chunk.frames().first() + chunk.frames().length();
    for (int frame = Math.max(info.firstFrame(), chunk.frames().first()); frame < end; frame++) {
      FloatBuffer vector = chunk.vector(frame);
      int row = frame - info.firstFrame();
      ByteBuffer bytes =
          ByteBuffer.allocate(Float.BYTES * vector.limit()).order(ByteOrder.LITTLE_ENDIAN);
      bytes.asFloatBuffer().put(vector);
      put(channel, bytes, start + (long) Float.BYTES * row * info.layout().size());
      if (chunk.annotations().blank().contains(frame)) {
        blankRows.add(row);
      }
      List<Keypoint> points = chunk.annotations().keypoints().get(frame);
      if (points != null) {
        keypoints.computeIfAbsent(row, unused -> new ArrayList<>()).addAll(points);
      }
    }
  }

  private static void put(FileChannel channel, ByteBuffer bytes, long position) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, position + bytes.position());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
