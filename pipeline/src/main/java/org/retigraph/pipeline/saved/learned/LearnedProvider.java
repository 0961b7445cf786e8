package org.retigraph.pipeline.saved.learned;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Planes;
import org.retigraph.extractors.View;
import org.retigraph.model.rate.network.FilterMaps;
import org.retigraph.pipeline.experiment.Experiment;

/** Provides {@code learned}. */
public final class LearnedProvider implements ExtractorProvider<LearnedProvider.Settings> {
  static final String NAME = "learned";

  /**
   * The settings of {@code learned}.
   *
   * @param model a saved {@code anchor} or {@code cnn}
   * @param grid the most places along a frame's longer side
   */
  public record Settings(Optional<Path> model, int grid) {
    public Settings {
      if (grid < 1) {
        throw new IllegalArgumentException("grid must be at least 1");
      }
    }
  }

  /** Whether an experiment's {@code --extractor} names it, alone or joined with others. */
  public static boolean isUsedBy(Experiment experiment) {
    return experiment.featureSets().stream().anyMatch(names -> names.contains(NAME));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "the shared filters of a saved anchor or cnn, pooled on a grid";
  }

  @Override
  public Settings defaults() {
    return new Settings(Optional.empty(), 12);
  }

  @Override
  public Extractor create(Settings settings, FrameSize size) {
    return create(settings, size, Planes.GREY);
  }

  @Override
  public Extractor create(Settings settings, FrameSize size, List<String> planes) {
    return create(settings, View.whole(size), planes);
  }

  @Override
  public Extractor create(Settings settings, View view, List<String> planes) {
    SourceModel source = SourceModel.open(settings);
    List<Extractor> first = source.extractors(view, planes);
    List<Feature> features = SourceModel.featuresOf(first);
    return new LearnedExtractor(
        first,
        FilterMaps.areIn(source.state())
            ? new GridFilters(source, features, settings.grid()).filters()
            : Filters.ofLayers(source, features, view.frame()));
  }
}
