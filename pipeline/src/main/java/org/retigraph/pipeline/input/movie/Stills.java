package org.retigraph.pipeline.input.movie;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Still images as the frames of a movie without time.
 *
 * @param ids each image's position among all the images of its source
 * @param classes empty if there are no labels
 */
public record Stills(OpenMovie opened, int[] ids, Optional<Classes> classes) {
  private static final int MOST_LISTED = 10;

  /**
   * The two classes to tell apart.
   *
   * @param second for each image, whether it is of the second
   */
  public record Classes(Names names, boolean[] second) {}

  /**
   * Opens the images of two classes, or all of them if no classes are named. Without labels, the
   * classes are subfolders.
   */
  public static Stills open(
      Source images,
      Optional<Source> labels,
      Optional<Names> classes,
      Function<Source, OpenMovie> opener,
      RunLog log) {
    if (classes.isEmpty()) {
      if (labels.isPresent()) {
        throw new InputException(
            "--labels needs the two classes to tell apart. Add --classes, as in --classes 0,1.");
      }
      OpenMovie all = opener.apply(images);
      return new Stills(
          all, IntStream.range(0, all.movie().frameCount()).toArray(), Optional.empty());
    }
    List<String> names = classes.get().list();
    if (labels.isEmpty()) {
      return fromSubfolders(images, names, opener, log);
    }
    OpenMovie all = opener.apply(images);
    List<String> given = ImageLabels.read(labels.get(), images, "label", "class");
    log.checksum(labels.get().file());
    if (given.size() != all.movie().frameCount()) {
      throw new InputException(
          images
              + " has "
              + all.movie().frameCount()
              + " images, but "
              + labels.get()
              + " has "
              + given.size()
              + " labels. Give one label for each image.");
    }
    Map<String, String> classOf = ClassNames.match(given, names, labels.get(), log);
    List<String> others = given.stream().filter(label -> !classOf.containsKey(label)).toList();
    if (!others.isEmpty()) {
      log.leftOut(others.size() + " of " + given.size() + " images, of other classes");
      log.note(
          "Images with other labels were left out: "
              + others.size()
              + ", such as '"
              + others.stream().distinct().limit(MOST_LISTED).collect(Collectors.joining("', '"))
              + "'.");
    }
    return choose(
        List.of(all), given.stream().map(label -> classOf.getOrDefault(label, "")).toList(), names);
  }

  private static Stills fromSubfolders(
      Source images, List<String> names, Function<Source, OpenMovie> opener, RunLog log) {
    List<String> folders = subfolders(images.file());
    if (folders.isEmpty()) {
      throw new InputException(
          "Nothing says which images in "
              + images
              + " are of the classes "
              + names
              + ". Add --labels, or put each class in a subfolder of its name.");
    }
    List<OpenMovie> parts = new ArrayList<>();
    List<String> given = new ArrayList<>();
    ClassNames.match(folders, names, images, log).entrySet().stream()
        .sorted(Comparator.comparingInt(folder -> names.indexOf(folder.getValue())))
        .forEach(
            folder -> {
              OpenMovie part = opener.apply(Source.of(images.file().resolve(folder.getKey())));
              parts.add(part);
              given.addAll(Collections.nCopies(part.movie().frameCount(), folder.getValue()));
            });
    if (parts.stream().map(part -> List.of(part.movie().size(), part.settings())).distinct().count()
        > 1) {
      throw new InputException(
          "The two classes in "
              + images
              + " differ in their images' size, colour or range of values. Give them one size, and"
              + " set movie.range and movie.colour=grey.");
    }
    return choose(parts, given, names);
  }

  private static List<String> subfolders(Path folder) {
    File[] found = folder.toFile().listFiles(File::isDirectory);
    return found == null ? List.of() : Arrays.stream(found).map(File::getName).toList();
  }

  private static Stills choose(List<OpenMovie> parts, List<String> given, List<String> names) {
    int[] ids =
        IntStream.range(0, given.size()).filter(i -> names.contains(given.get(i))).toArray();
    boolean[] second = new boolean[ids.length];
    for (int i = 0; i < ids.length; i++) {
      second[i] = given.get(ids[i]).equals(names.get(1));
    }
    Digest digest = new Digest().add(ids);
    parts.forEach(part -> digest.add(part.fingerprint()));
    Movie chosen = new ChosenFrames(parts.stream().map(OpenMovie::movie).toList(), ids);
    return new Stills(
        new OpenMovie(chosen, parts.get(0).settings(), digest.hex()),
        ids,
        Optional.of(new Classes(new Names(names), second)));
  }

  /** Those of some images that are not dropped. A note says how many were, in each class. */
  public int[] kept(int[] images, IntPredicate dropped, RunLog log) {
    Function<IntPredicate, String> count =
        member ->
            Arrays.stream(images).filter(member.and(dropped)).count()
                + " of "
                + Arrays.stream(images).filter(member).count();
    String counts =
        classes
            .map(
                two ->
                    count.apply(image -> !two.second()[image])
                        + " in class "
                        + two.names().list().get(0)
                        + ", "
                        + count.apply(image -> two.second()[image])
                        + " in class "
                        + two.names().list().get(1))
            .orElseGet(() -> count.apply(image -> true));
    String sentence = "Images dropped because they could not be described: " + counts + ".";
    int[] kept = Arrays.stream(images).filter(dropped.negate()).toArray();
    if (kept.length == 0) {
      throw new InputException(sentence + " Use another extractor, or larger images.");
    }
    if (kept.length < images.length || classes.isPresent()) {
      log.note(sentence);
    }
    return kept;
  }

  /** An extractor that holds each image for its whole window, so that images never mix. */
  public static Extractor holding(Extractor extractor) {
    List<Feature> features =
        extractor.layout().features().stream()
            .map(feature -> feature.lag() == null ? feature : feature.withLag(0))
            .toList();
    Layout layout = new Layout(features);
    return new Extractor() {
      @Override
      public int window() {
        return 1;
      }

      @Override
      public Layout layout() {
        return layout;
      }

      @Override
      public long streamBytes() {
        return extractor.streamBytes();
      }

      /** One stream serves many images, as opening it may load a network. */
      @Override
      public FeatureStream open() {
        FeatureStream stream = extractor.open();
        return FeatureStream.sliding(
                1,
                image -> image,
                image -> {
                  Collections.nCopies(extractor.window(), image.get(0)).forEach(stream::push);
                  return stream.describe();
                })
            .closing(stream::close);
      }
    };
  }
}
