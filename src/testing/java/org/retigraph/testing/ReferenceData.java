package org.retigraph.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Other people's data, which is not part of the project. Tests that use it are tagged "reference".
 */
public final class ReferenceData {
  private ReferenceData() {}

  /** The path of a file in that folder; skips the calling test if the folder is missing. */
  public static Path file(String name) {
    Path beside = Path.of(System.getProperty("retigraph.root", ".")).resolve("../shared");
    Path folder =
        Optional.ofNullable(System.getenv("RETIGRAPH_SHARED")).map(Path::of).orElse(beside);
    assumeTrue(Files.isDirectory(folder), "skipped: set RETIGRAPH_SHARED to the reference data");
    return folder.resolve(name).toAbsolutePath().normalize();
  }
}
