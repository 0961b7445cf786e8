package org.retigraph.pipeline.run.open;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.View;
import org.retigraph.model.data.ScratchFile;

/** What one view shows of some frames. Each block of frames goes to disk once it is full. */
final class FrameCopies {
  private static final int VALUES_IN_BLOCK = 1 << 20;

  private final View view;

  /** A frame in colour holds its grey first, and then its planes. */
  private final int images;

  private final int valuesEach;
  private final int framesInBlock;
  private final BitSet held = new BitSet();
  private final Map<Integer, FloatBuffer> blocks = new HashMap<>();
  private @Nullable UnaryOperator<Frame> filter;

  /** The one block that is on the heap; -1 if none is. */
  private int filling = -1;

  FrameCopies(View view, int planes) {
    this.view = view;
    images = planes == 1 ? 1 : planes + 1;
    valuesEach = images * view.size().pixels();
    framesInBlock = Math.max(1, VALUES_IN_BLOCK / valuesEach);
  }

  long bytesEach() {
    return (long) Float.BYTES * valuesEach;
  }

  /** Copies a whole frame, unless its block has gone to disk already. */
  void add(int number, Frame whole, ScratchFile scratch) {
    int block = number / framesInBlock;
    if (held.get(number) || (block != filling && blocks.containsKey(block))) {
      return;
    }
    if (block != filling) {
      blocks.computeIfPresent(filling, (unused, values) -> scratch.append(values));
      blocks.put(block, FloatBuffer.allocate(framesInBlock * valuesEach));
      filling = block;
    }
    if (filter == null) {
      filter = view.filter();
    }
    Frame seen = filter.apply(whole);
    FloatBuffer values = valuesOf(number).put(seen.pixels());
    seen.planes().subList(0, images - 1).forEach(values::put);
    held.set(number);
  }

  Optional<Frame> get(int number) {
    if (!held.get(number)) {
      return Optional.empty();
    }
    FrameSize size = view.size();
    FloatBuffer values = valuesOf(number);
    List<float[]> all = new ArrayList<>();
    while (values.hasRemaining()) {
      float[] image = new float[size.pixels()];
      values.get(image);
      all.add(image);
    }
    return Optional.of(
        new Frame(
            size.width(), size.height(), all.get(0), all.subList(images > 1 ? 1 : 0, images)));
  }

  private FloatBuffer valuesOf(int number) {
    return Objects.requireNonNull(blocks.get(number / framesInBlock))
        .slice(number % framesInBlock * valuesEach, valuesEach);
  }
}
