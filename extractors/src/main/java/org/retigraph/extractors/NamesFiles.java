package org.retigraph.extractors;

import java.nio.file.Path;
import java.util.List;

/** Settings with a file that names further files, on whose content the vectors depend as well. */
public interface NamesFiles {
  /** Those that one of the settings' files names, always in one order; none if it is unusable. */
  List<Path> filesNamedBy(Path file);
}
