package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
import org.retigraph.pipeline.input.spikes.Spikes;

/** Opens the movies of several stimuli with one grey mapping, at one size and at one frame rate. */
record SessionMovies(
    Experiment whole,
    List<StimulusPart> parts,
    Function<StimulusPart, Spikes> spikes,
    Resources resources) {
  /** A movie as its own file and settings give it. */
  private record Own(StimulusPart part, OpenMovie opened) {
    GreyRange range() {
      return opened.settings().range().orElseThrow();
    }

    /** Video and 8-bit arrays have their own grey levels. */
    boolean scaled() {
      return !range().equals(GreyRange.EIGHT_BIT);
    }

    List<String> planes() {
      return opened.movie().planes();
    }

    boolean trained() {
      return part.use() != Use.TEST;
    }

    Optional<FrameRate> statedRate() {
      return part.experiment().inputs().rate().or(opened.movie()::rate).or(part::sharedRate);
    }

    String title() {
      return "the stimulus '" + part.name() + "'";
    }
  }

  OpenRecording open() {
    List<Own> all =
        withTheSamePlanes(withOneGreyMapping(besideBytes(parts.stream().map(this::open).toList())));
    // A full field has no size of its own, so the first other training movie sets the screen.
    Own leader =
        all.stream()
            .filter(own -> own.trained() && own.opened.movie().size().pixels() > 1)
            .findFirst()
            .orElse(all.get(0));
    Screen screen =
        new Screen(leader.title(), leader.opened.movie().size(), asShown(leader).rate());
    // The others are resampled to the leader's pixels, so theirs have its size.
    Experiment settled =
        whole
            .suitedTo(leader.opened.movie())
            .with(
                whole
                    .settings()
                    .get(MovieSettings.class)
                    .withPixelSize(leader.opened.settings().pixelSize()));
    List<OpenStimulus> stimuli = new ArrayList<>();
    for (Own own : all) {

      Experiment experiment =
          own.part.experiment().suitedTo(leader.opened.movie()).with(own.opened.settings());
      OpenStimulus.AsShown asShown = asShown(own).orAt(screen.rate());
      stimuli.add(
          own.part
              .naming(
                  resources.log(),
                  () -> OpenStimulus.onScreen(experiment, own.opened, asShown, screen, resources))
              .as(own.part));
    }
    return new OpenRecording(settled, stimuli);
  }

  private OpenStimulus.AsShown asShown(Own own) {
    Spikes recorded = spikes.apply(own.part);
    return own.part.naming(
        resources.log(),
        () -> OpenStimulus.AsShown.of(own.opened.movie(), own.statedRate(), recorded));
  }

  /**
   * A movie whose planes are all equal was opened as grey, and gets them back if others have
   * colour.
   */
  private List<Own> withTheSamePlanes(List<Own> all) {
    Own leader =
        all.stream()
            .filter(own -> own.trained() && own.planes().size() > 1)
            .findFirst()
            .orElse(all.get(0));
    return all.stream()
        .map(own -> own.planes().equals(leader.planes()) ? own : withPlanesOf(leader, own))
        .toList();
  }

  private Own withPlanesOf(Own leader, Own own) {
    String wanted = String.join(",", leader.planes());
    String mismatch =
        "The stimulus '"
            + own.part.name()
            + "' has the colour planes "
            + String.join(",", own.planes())
            + ", but "
            + leader.title()
            + " has "
            + wanted
            + ". Give all the same planes, or set movie.colour=grey.";
    if (own.planes().size() > 1) {
      throw new InputException(mismatch);
    }
    try {
      return reopened(own, "movie.colour", wanted);
    } catch (InputException e) {
      throw new InputException(mismatch, e);
    }
  }

  private Own reopened(Own own, String key, String value) {
    return open(own.part.with(own.part.experiment().with(key, value)));
  }

  /**
   * Beside 8-bit movies, an array of grey levels is not stretched just because it is of another
   * type.
   */
  private List<Own> besideBytes(List<Own> all) {
    if (all.stream().allMatch(Own::scaled)) {
      return all;
    }
    List<Own> settled = new ArrayList<>();
    for (Own own : all) {
      boolean open = own.scaled() && !hasRange(own);
      boolean levels = open && Screen.looksLikeGreyLevels(own.range());
      if (open && !levels) {
        resources
            .log()
            .note(
                "Beside the 8-bit movies, "
                    + own.title()
                    + " is stretched from its "
                    + own.range()
                    + " to black and white. If its contrast was less, give it a movie.range.");
      }
      settled.add(levels ? reopened(own, "movie.range", GreyRange.EIGHT_BIT.toString()) : own);
    }
    return settled;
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
    return own.range().equals(shared) ? own : reopened(own, "movie.range", shared.toString());
  }
}
