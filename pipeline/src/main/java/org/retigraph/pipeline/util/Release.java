package org.retigraph.pipeline.util;

import java.nio.file.Path;
import java.util.Objects;

/** This build of Retigraph. */
public final class Release {
  private Release() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "development");
  }

  /** The folder with the demo recording and the recipes, which the launcher points to. */
  public static Path assets() {
    return Path.of(System.getProperty("retigraph.root", "")).resolve("assets");
  }
}
