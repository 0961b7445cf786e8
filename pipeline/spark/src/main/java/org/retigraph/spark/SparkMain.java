package org.retigraph.spark;

import java.net.URISyntaxException;
import java.nio.file.Path;
import org.retigraph.pipeline.cli.Main;

/** The {@code retigraph} command as {@code spark-submit} starts it. */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] args) throws URISyntaxException {
    // What the launchers would have set. This jar lies in the archive's folder "spark".
    Path jar = Path.of(SparkMain.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    System.getProperties()
        .putIfAbsent("retigraph.root", jar.resolveSibling("..").normalize().toString());
    System.setProperty("java.awt.headless", "true");
    Logging.silenceLibraries();
    int status;
    try (SparkCluster cluster = new SparkCluster()) {
      status = Main.execute(cluster, args);
    }
    System.exit(status);
  }
}
