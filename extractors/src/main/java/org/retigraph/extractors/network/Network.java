package org.retigraph.extractors.network;

import java.util.List;

/** A user's network, loaded by some runtime. It belongs to the thread that loaded it. */
public interface Network extends AutoCloseable {
  /**
   * One tensor that a network returned.
   *
   * @param key its key in a dictionary, followed by an underscore; otherwise empty
   */
  record Output(String key, Tensor tensor) {}

  List<Output> run(Tensor input);

  @Override
  void close();
}
