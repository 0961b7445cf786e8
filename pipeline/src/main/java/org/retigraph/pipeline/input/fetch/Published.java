package org.retigraph.pipeline.input.fetch;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.slowfast.SlowFastProvider;
import org.retigraph.pipeline.util.Spelling;

/**
 * Other people's data and weights that {@code retigraph fetch} knows.
 *
 * @param setting the setting that its one file fills in, once it has been fetched
 */
public record Published(
    String name, String credit, List<Download> files, Optional<String> setting) {
  private static final long MB = 1 << 20;

  public static final List<Published> ALL =
      List.of(
          new Published(
              "fish-movie",
              "The fish movie and 113 salamander cells, by Marre, Tkačik, Amodei, Schneidman,"
                  + " Bialek and Berry, from Parhizkar's repository. It states no licence.",
              List.of(
                  new Download(
                      URI.create(
                          "https://raw.githubusercontent.com/yasamanparhizkar/simgraph/c921204e87bc1acd05bc2d56b12f11b81c02691c/data/original_files/salamanderRGCdata_long_fish_movie.mat"),
                      Download.Check.GIT_BLOB,
                      "0bd669f1909315024723e13740c85642a7a088f3",
                      200 * MB)),
              Optional.empty()),
          new Published(
              "mnist",
              "MNIST, by LeCun, Cortes and Burges.",
              List.of(
                  mnist("train-images-idx3", "f68b3c2dcbeaaa9fbdd348bbdeb94873"),
                  mnist("train-labels-idx1", "d53e105ee54ea40749a09fcbcd1e9432"),
                  mnist("t10k-images-idx3", "9fb629c4189551a2d022fa330f9573f3"),
                  mnist("t10k-labels-idx1", "ec29112dd5afa0611ce80d1b7f02629c")),
              Optional.empty()),
          new Published(
              "slowfast-r50",
              "The weights of slowfast-r50, from the PyTorchVideo model zoo.",
              List.of(
                  new Download(
                      URI.create(SlowFastProvider.CHECKPOINT),
                      Download.Check.SHA256,
                      SlowFastProvider.CHECKPOINT_SHA256,
                      400 * MB)),
              Optional.of("slowfast.weights")));

  private static Download mnist(String name, String md5) {
    return new Download(
        URI.create("https://ossci-datasets.s3.amazonaws.com/mnist/" + name + "-ubyte.gz"),
        Download.Check.MD5,
        md5,
        20 * MB);
  }

  public static Published named(String name) {
    return ALL.stream()
        .filter(known -> known.name.equals(name))
        .findFirst()
        .orElseThrow(
            () -> Spelling.unknown("download", name, ALL.stream().map(Published::name).toList()));
  }

  /** The settings that files already in the folder of downloads fill in. */
  public static Map<String, String> settingsFrom(Path downloads) {
    Map<String, String> settings = new TreeMap<>();
    for (Published known : ALL) {
      Path file = downloads.resolve(known.files.get(0).fileName());
      known
          .setting
          .filter(key -> Files.isRegularFile(file))
          .ifPresent(key -> settings.put(key, file.toString()));
    }
    return settings;
  }

  /** Tells a user who names a download that is not there how to get it. */
  public static void requireFetched(Path file, Path downloads) {
    for (Published known : ALL) {
      if (!Files.exists(file)
          && known.files.stream()
              .anyMatch(download -> downloads.resolve(download.fileName()).equals(file))) {
        throw new InputException(
            file.getFileName()
                + " has not been downloaded. Run 'retigraph fetch "
                + known.name
                + "'.");
      }
    }
  }
}
