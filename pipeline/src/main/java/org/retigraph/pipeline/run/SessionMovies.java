package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.movie.GreyRange;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.recording.Use;

/** Opens the movies of several stimuli with one grey mapping, at one size and at one frame rate. */
record SessionMovies(Experiment whole, List<StimulusPart> parts, Resources resources) {
  /** A movie as its own file and settings give it. */
  private record Own(StimulusPart part, OpenMovie opened) {
    GreyRange range() {
      return opened.settings().range().orElseThrow();
    }

    /** Video and 8-bit arrays have their own grey levels. */
    boolean scaled() {
      return !range().equals(GreyRange.EIGHT_BIT);
    }

    boolean trained() {
      return part.use() != Use.TEST;
    }

    Optional<FrameRate> rate() {
      return part.experiment().inputs().rate().or(opened.movie()::rate).or(part::sharedRate);
    }

    String title() {
      return "the stimulus '" + part.name() + "'";
    }
  }

  OpenRecording open() {
    List<Own> all = withOneGreyMapping(parts.stream().map(this::open).toList());
    // A full field has no size of its own, so the first other training movie sets the screen.
    Own leader =
        all.stream()
            .filter(own -> own.trained() && own.opened.movie().size().pixels() > 1)
            .findFirst()
            .orElse(all.get(0));
    Screen screen = new Screen(leader.title(), leader.opened.movie().size(), leader.rate());
    Experiment settled = whole.suitedTo(leader.opened.movie());
    List<OpenStimulus> stimuli = new ArrayList<>();
    for (Own own : all) {
      requireSamePlanes(own, leader);
      Experiment experiment =
          own.part.experiment().suitedTo(leader.opened.movie()).with(own.opened.settings());
      Optional<FrameRate> rate = own.rate().or(leader::rate);
      stimuli.add(
          own.part
              .naming(
                  resources.log(),
                  () -> OpenStimulus.onScreen(experiment, own.opened, rate, screen, resources))
              .as(own.part));
    }
    return new OpenRecording(settled, stimuli);
  }

  private static void requireSamePlanes(Own own, Own leader) {
    List<String> planes = own.opened.movie().planes();
    List<String> wanted = leader.opened.movie().planes();
    if (!planes.equals(wanted)) {
      throw new InputException(
          "The stimulus '"
              + own.part.name()
              + "' has the colour planes "
              + String.join(", ", planes)
              + ", but "
              + leader.title()
              + " has "
              + String.join(", ", wanted)
              + ". Give all the same planes, or set movie.colour=grey.");
    }
  }

  private Own open(StimulusPart part) {
    return new Own(
        part,
        part.naming(
            resources.log(), () -> OpenStimulus.openMovie(part.experiment(), resources.log())));
  }

  /** Arrays with no range of their own share that which holds all the training movies. */
  private List<Own> withOneGreyMapping(List<Own> all) {
    List<Own> trained = all.stream().filter(own -> own.trained() && own.scaled()).toList();
    if (trained.isEmpty()) {
      return all;
    }
    List<Own> open = trained.stream().filter(own -> !hasRange(own)).toList();
    List<Own> setting = open.isEmpty() ? trained.subList(0, 1) : open;
    GreyRange shared =
        new GreyRange(
            setting.stream().mapToDouble(own -> own.range().black()).min().orElseThrow(),
            setting.stream().mapToDouble(own -> own.range().white()).max().orElseThrow());
    return all.stream()
        .map(own -> hasRange(own) || !own.scaled() ? own : mapped(own, setting.get(0), shared))
        .toList();
  }

  private static boolean hasRange(Own own) {
    return own.part.experiment().settings().get(MovieSettings.class).range().isPresent();
  }

  private Own mapped(Own own, Own first, GreyRange shared) {
    try {
      Screen.requireSameScale(own.range(), first.range(), first.title(), "movie.range");
    } catch (InputException e) {
      throw StimulusEntry.about(own.part.name(), e);
    }
    return own.range().equals(shared)
        ? own
        : open(own.part.with(own.part.experiment().with("movie.range", shared.toString())));
  }
}
