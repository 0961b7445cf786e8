package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** An array whose packed elements are in memory, from the buffer's start. */
record BufferArray(ByteBuffer bytes, NpyHeader header, boolean conventional)
    implements EncodedArray {
  static BufferArray unpack(InputStream in, NpyHeader header, Object name) throws IOException {
    return new BufferArray(rest(in, header.dataBytes(), name), header, true);
  }

  /** Reads just the promised bytes, so a stream that unpacks without end does no harm. */
  static ByteBuffer rest(InputStream in, double promised, Object name) throws IOException {
    SizeLimits.requireInMemory(promised, name);
    byte[] bytes = new byte[(int) promised];
    if (in.readNBytes(bytes, 0, bytes.length) < bytes.length || in.read() >= 0) {
      throw Damage.of(name, "its length is not what its header says");
    }
    return ByteBuffer.wrap(bytes);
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
