package org.retigraph.extractors;

/** A piece of extraction: the vectors of {@code length} consecutive frames from {@code first}. */
public record Chunk(int first, int length) {
  public Chunk {
    if (first < 0 || length < 1) {
      throw new IllegalArgumentException("no chunk has " + length + " frames from " + first);
    }
  }
}
