package org.retigraph.pipeline.run.open;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.View;
import org.retigraph.extractors.ViewedExtractor;
import org.retigraph.extractors.pixels.Checks;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.stage.extract.Extracted;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureSource;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.util.Digest;

/**
 * What is to be extracted from one movie.
 *
 * @param needed the frames whose vectors will be read
 */
record MovieFeatures(Experiment experiment, OpenMovie opened, BitSet needed, Resources resources) {
  /**
   * Averaging removes most compression noise. A prime size keeps a fine grating from cancelling.
   */
  private static final PixelsProvider.Settings THUMBNAILS = new PixelsProvider.Settings(1, 19);

  /** One for each entry of {@code --extractor}. */
  List<FeatureSet> sets() {
    return experiment.featureSets().stream()
        .map(
            names ->
                new FeatureSet(
                    recipe(names),
                    List.of(
                        new FeatureSet.Sources(names.stream().map(this::source).toList(), needed))))
        .toList();
  }

  /** Small copies of the frames with all their planes, in which replays are looked for. */
  FeatureSet thumbnails() {
    PixelsProvider pixels = new PixelsProvider();
    // What is cropped away, such as a frame counter, must not hide a replay.
    View view = view();
    String fingerprint =
        new Digest().add(fingerprint(), THUMBNAILS.toString()).add(pixels.version()).hex();
    FeatureSource source =
        Extracted.of(
                "thumbnails",
                opened.movie(),
                ViewedExtractor.of(
                    view, pixels.create(THUMBNAILS, view.size(), opened.movie().planes())),
                false,
                fingerprint,
                resources)
            .cachedAs("thumbnail chunks");
    return new FeatureSet(
        new Recipe(Map.of("extractor", pixels.name()), Map.of(), false),
        List.of(new FeatureSet.Sources(List.of(source), needed)));
  }

  private View view() {
    return experiment.stages().view(opened.movie().size());
  }

  /** Stands for the frames as extractors see them. */
  private String fingerprint() {
    return new Digest().add(opened.fingerprint(), view().toString()).hex();
  }

  private FeatureSource source(String name) {
    StageFactory stages = experiment.stages(resources.log());
    boolean stills = experiment.inputs().images().isPresent();
    Extractor extractor = stages.extractor(name, opened.movie().size(), opened.movie().planes());
    if (opened.movie().planes().size() > 1 && !extractor.seesColour()) {
      resources
          .log()
          .note(
              name
                  + " does not take these "
                  + opened.movie().planes().size()
                  + " colour planes, so it saw only their grey"
                  + (name.equals("torchscript")
                      ? ". If the network takes them, set torchscript.channels."
                      : "."));
    }
    if (name.equals("pixels")) {
      experiment.settings().get(PixelsProvider.Settings.class).checks().ifPresent(this::note);
    }
    return Extracted.of(
        name,
        opened.movie(),
        stills ? Stills.holding(extractor) : extractor,
        experiment.inputs().loop(),
        new Digest()
            .add(fingerprint(), stages.extractorFingerprint(name), Boolean.toString(stills))
            .hex(),
        resources);
  }

  private void note(Checks checks) {
    FrameSize kept = checks.seenIn(view()).orElseThrow().of(view().size()).size();
    if (!kept.equals(view().size())) {
      resources
          .log()
          .note(
              ("One value was kept for each check, in a grid %s wide and %s high"
                      + " (pixels.checks=%s). Finer detail, if there is any, is averaged.")
                  .formatted(kept.width(), kept.height(), checks));
    }
  }

  private Recipe recipe(List<String> extractors) {
    Map<String, String> settings = new TreeMap<>(Map.of("extractor", String.join("+", extractors)));
    Map<String, String> checksums = new TreeMap<>();
    Stream.concat(Stream.of("movie"), extractors.stream())
        .map(experiment.settings()::group)
        .forEach(
            group -> {
              settings.putAll(group.texts());
              checksums.putAll(group.checksums(resources.log()::checksum));
            });
    // The features are the same on a screen of any size, and however the frames were stored.
    settings.remove("movie.pixel-size");
    settings.remove("movie.frame-shape");
    return new Recipe(settings, checksums, experiment.inputs().images().isPresent());
  }
}
