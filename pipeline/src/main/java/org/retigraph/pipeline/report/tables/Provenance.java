package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.ejml.EjmlVersion;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.util.Release;

/**
 * What made a result.
 *
 * @param sha256 each input's checksum, by its path
 * @param seconds the wall time of each stage
 */
public record Provenance(
    int version,
    Map<String, String> software,
    String finished,
    long seed,
    int threads,
    Map<String, String> sha256,
    Map<String, Double> seconds,
    List<String> notes) {
  /** The libraries that compute and that Maven built, by their coordinates. */
  private static final List<String> LIBRARIES =
      List.of(
          "org.bytedeco/openblas",
          "org.bytedeco/ffmpeg",
          "org.jcodec/jcodec",
          "org.openpnp/opencv",
          "com.google.ortools/ortools-java",
          "de.bwaldvogel/liblinear",
          "ml.dmlc/xgboost4j_2.12");

  public static Provenance of(long seed, Resources resources) {
    Map<String, String> software = new LinkedHashMap<>();
    software.put("retigraph", Release.version());
    software.put("java", Runtime.version().toString());
    software.put("system", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
    LIBRARIES.forEach(
        library ->
            property("/META-INF/maven/" + library + "/pom.properties", "version")
                .ifPresent(
                    version -> software.put(library.substring(library.indexOf('/') + 1), version)));
    software.put("ejml", EjmlVersion.VERSION);
    // Asking DJL itself would start its engine.
    for (String engine : List.of("djl", "pytorch")) {
      property("/pytorch-engine.properties", engine + "_version")
          .ifPresent(version -> software.put(engine, version));
    }
    Map<String, String> checksums = new TreeMap<>();
    resources
        .log()
        .checksums()
        .forEach((file, checksum) -> checksums.put(file.toString(), checksum));
    return new Provenance(
        1,
        software,
        Instant.now().toString(),
        seed,
        resources.threads(),
        checksums,
        resources.log().seconds(),
        resources.log().notes());
  }

  private static Optional<String> property(String resource, String key) {
    try (InputStream in = Provenance.class.getResourceAsStream(resource)) {
      Properties properties = new Properties();
      if (in != null) {
        properties.load(in);
      }
      return Optional.ofNullable(properties.getProperty(key));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
