package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** An array whose packed elements are in memory, from the buffer's start. */
record BufferArray(ByteBuffer bytes, NpyHeader header, boolean conventional)
    implements EncodedArray {
  /** Reads just the promised bytes, so a stream that unpacks without end does no harm. */
  static BufferArray unpack(InputStream in, NpyHeader header, Object name) throws IOException {
    SizeLimits.requireInMemory(header.dataBytes(), name);
    byte[] bytes = new byte[(int) header.dataBytes()];
    if (in.readNBytes(bytes, 0, bytes.length) < bytes.length || in.read() >= 0) {
      throw Damage.of(name, "its length is not what its header says");
    }
    return new BufferArray(ByteBuffer.wrap(bytes), header, true);
  }

  @Override
  public double[] read(int axis, int from, int to) {
    ByteBuffer own = bytes.duplicate();
    return readRuns(
        axis,
        from,
        to,
        (offset, into, at, count) ->
            header.decode(own.position((int) offset * header.itemBytes()), into, at, count));
  }
}
