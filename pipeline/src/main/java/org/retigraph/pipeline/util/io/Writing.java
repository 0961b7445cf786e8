package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.nio.file.Path;

/** Code that writes to a path. */
@FunctionalInterface
public interface Writing {
  void to(Path path) throws IOException;
}
