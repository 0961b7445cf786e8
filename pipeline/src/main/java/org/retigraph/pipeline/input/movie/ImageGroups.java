package org.retigraph.pipeline.input.movie;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Images that must share a fold, such as the frames of one clip. */
public final class ImageGroups {
  private ImageGroups() {}

  /**
   * Reads one group for each image, as labels are read, from the column named "group".
   *
   * @return for each of the stills, the first of them that is in its group
   */
  public static int[] read(Source groups, Source images, Stills stills, RunLog log) {
    int[] ids = stills.ids();
    List<String> names = ImageLabels.read(groups, images, "group", "clip");
    log.checksum(groups.file());
    int count = names.size();
    // With --classes only some of the source's images are in use.
    if (stills.classes().isPresent() ? count <= ids[ids.length - 1] : count != ids.length) {
      throw new InputException(
          images
              + " has "
              + (stills.classes().isPresent() ? "at least " : "")
              + (ids[ids.length - 1] + 1)
              + " images, but "
              + groups
              + " has "
              + count
              + " rows. Give one group for each image.");
    }
    if (names.contains("")) {
      throw new InputException(
          groups + " gives image " + names.indexOf("") + " no group. Give each image one.");
    }
    Map<String, Integer> first = new HashMap<>();
    return IntStream.range(0, ids.length)
        .map(
            image ->
                first.computeIfAbsent(ClassNames.plain(names.get(ids[image])), unused -> image))
        .toArray();
  }
}
