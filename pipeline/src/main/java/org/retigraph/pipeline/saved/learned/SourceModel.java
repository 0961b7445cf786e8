package org.retigraph.pipeline.saved.learned;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.View;
import org.retigraph.extractors.ViewedExtractor;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.network.FilterMaps;
import org.retigraph.model.rate.network.HiddenUnits;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.settings.Group;
import org.retigraph.pipeline.util.settings.Values;

/** A saved model whose filters can serve as an extractor. */
public final class SourceModel {
  private final Path file;
  private final SavedModel model;

  private SourceModel(Path file) {
    this.file = file;
    model = ModelFile.read(file);
  }

  /** Refuses a model that has no such filters, or whose training frames are not known. */
  public static SourceModel open(LearnedProvider.Settings settings) {
    SourceModel source =
        new SourceModel(
            settings
                .model()
                .orElseThrow(
                    () ->
                        new InputException(
                            "The extractor learned needs a saved anchor or cnn. Add --set"
                                + " learned.model=FILE.")));
    source.check();
    return source;
  }

  /** Whether a model's state holds filters that all its cells share. */
  static boolean sharesFilters(State state) {
    return FilterMaps.areIn(state) || HiddenUnits.areIn(state);
  }

  private void check() {
    ModelCard card = model.card();
    if (!List.of("anchor", "cnn").contains(card.model())) {
      throw refusal(
          "is "
              + card.title()
              + ", which has no shared filters to extract with. Give a saved anchor or cnn.");
    }
    if (model.states().size() > 1
        || Arrays.asList(card.features().split("\\+")).contains(LearnedProvider.NAME)) {
      throw refusal(
          "was trained on transformed or learned features. Train it without --transform, on"
              + " pixels.");
    }
    // This finds arrays that do not fit together.
    model.predictor(Workspace.standard());
    if (!sharesFilters(state())) {
      throw refusal(
          "has no shared filters: its fit chose '"
              + card.choice()
              + "'. They need a movie with enough spikes, and usually win with more than 12"
              + " cells.");
    }
    if (TrainedFrames.of(model).isEmpty()) {
      throw refusal(
          "does not record the frames that it was trained on, so they could not be kept from being"
              + " scored. Train it again, on the movie itself and not on --features.");
    }
  }

  InputException refusal(String fault) {
    return new InputException(file + " " + fault);
  }

  State state() {
    return model.states().get(0);
  }

  public TrainedFrames trainedFrames() {
    return TrainedFrames.of(model).orElseThrow();
  }

  /** The frame rate that it was trained at, if that is known. */
  public Optional<FrameRate> rate() {
    return model.card().rate().map(FrameRate::parse);
  }

  /** The features that it was trained on. */
  List<Feature> features() {
    return joined(model.explanation().parts().stream().map(FeatureInfo::layout).toList());
  }

  static List<Feature> featuresOf(List<Extractor> extractors) {
    return joined(extractors.stream().map(Extractor::layout).toList());
  }

  /** Channels get their extractor's number, so that no two extractors share one. */
  private static List<Feature> joined(List<Layout> layouts) {
    return IntStream.range(0, layouts.size())
        .boxed()
        .flatMap(
            part ->
                layouts.get(part).features().stream()
                    .map(own -> own.withChannel(part + " " + own.channel())))
        .toList();
  }

  /** The extractors that made its features, for other frames. A model of grey gets their grey. */
  List<Extractor> extractors(View view, List<String> planes) {
    Recipe recipe = model.card().recipe();
    Experiment experiment = Experiment.defaults().with(recipe.settings(), Path.of(""));

    recipe
        .sha256()
        .forEach(
            (key, checksum) -> {
              Group group = experiment.settings().group(key.substring(0, key.indexOf('.')));
              if (!checksum.equals(group.checksums(Digest::ofInput).get(key))) {
                throw refusal(
                    "was trained with another "
                        + key
                        + " than "
                        + recipe.settings().get(key)
                        + " is now. Put that file back, or train it again.");
              }
            });
    StageFactory stages = experiment.stages();
    return Stream.of(planes, Planes.GREY)
        .map(
            seen ->
                experiment.featureSets().get(0).stream()
                    .map(name -> extractor(stages, name, view, seen))
                    .map(own -> recipe.stills() ? Stills.holding(own) : own)
                    .toList())
        .filter(extractors -> channels(featuresOf(extractors)).equals(channels(features())))
        .findFirst()
        .orElseThrow(
            () ->
                refusal(
                    "was trained on other colour planes than this movie's "
                        + String.join(", ", planes)
                        + ". Give a movie with the same, and add --set movie.colour=keep."));
  }

  /**
   * A crop, a shrinking and checks count the pixels of the model's own movie, and are applied once.
   * Without a crop, a movie of another size is taken to cover the same screen.
   */
  private Extractor extractor(StageFactory stages, String name, View view, List<String> planes) {
    FrameSize trained = model.input().size().orElse(view.frame());
    View own = stages.view(trained);
    boolean checks =
        stages.experiment().settings().get(PixelsProvider.Settings.class).checks().isPresent();
    if (own.steps().isEmpty() && (!checks || view.frame().equals(trained))) {
      return stages.extractor(name, view, planes);
    }
    // The run must crop as the model does, or its search for replays would see more than they do.
    MovieSettings movie = stages.experiment().settings().get(MovieSettings.class);
    if ((movie.crop().isPresent() || !view.steps().isEmpty()) && !view.equals(own)) {
      throw refusal(
          "was trained on frames of %s pixels with movie.crop=%s and movie.shrink=%d. Give a movie of that size, and set the same."
              .formatted(trained, Values.format(movie.crop()), movie.shrink()));
    }
    return ViewedExtractor.of(
        View.whole(view.frame()).resized(trained), stages.extractor(name, own, planes));
  }

  private static Set<Feature> channels(List<Feature> features) {
    return features.stream().map(Feature::anywhere).collect(Collectors.toSet());
  }
}
