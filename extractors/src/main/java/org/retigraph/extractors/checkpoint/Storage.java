package org.retigraph.extractors.checkpoint;

import java.io.IOException;
import java.util.List;

/**
 * A flat array that tensors are views of.
 *
 * @param type its class, such as {@code torch.FloatStorage}
 * @param key its name within the file
 * @param length in elements
 */
record Storage(String type, String key, long length) {
  static final String FLOAT = "torch.FloatStorage";

  /** Keeps every size in bytes far from overflowing. */
  private static final long MOST_ELEMENTS = 1L << 40;

  /** From the id ("storage", class, key, device, length). */
  static Storage of(Object reference) throws IOException {
    List<Object> id = Pickled.itemsOf(Pickled.as(Pickled.Persistent.class, reference).id(), 5);
    long length = Pickled.as(Long.class, id.get(4));
    if (length < 0 || length > MOST_ELEMENTS) {
      throw new IOException("it claims an array of " + length + " values");
    }
    return new Storage(
        Pickled.as(Pickled.Name.class, id.get(1)).text(),
        Pickled.as(String.class, id.get(2)),
        length);
  }

  long bytes() throws IOException {
    int each =
        switch (type) {
          case "torch.ByteStorage", "torch.CharStorage", "torch.BoolStorage" -> 1;
          case "torch.HalfStorage", "torch.BFloat16Storage", "torch.ShortStorage" -> 2;
          case FLOAT, "torch.IntStorage" -> 4;
          case "torch.DoubleStorage", "torch.LongStorage", "torch.ComplexFloatStorage" -> 8;
          default -> throw new IOException("it holds an array of an unknown type");
        };
    return each * length;
  }
}
