package org.retigraph.pipeline.run.open;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.video.Video;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.array.NwbSeries;
import org.retigraph.pipeline.input.movie.GreyRange;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Opens the movies of an experiment with one grey mapping, at one size and at one frame rate.
 *
 * @param copying gives a movie that all experiments of a run read together
 */
record SessionMovies(SessionSpikes spikes, UnaryOperator<OpenMovie> copying, Resources resources) {
  /** A movie, or still images, as its own file and settings give it. */
  private record Own(StimulusPart part, OpenMovie opened, Optional<Stills> stills) {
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

    String title() {
      return "the stimulus '" + part.name() + "'";
    }
  }

  /**
   * Opens the parts of an experiment.
   *
   * @param given a saved model's screen; otherwise a training movie sets it
   */
  OpenRecording open(Experiment whole, List<StimulusPart> parts, Optional<Screen> given) {
    List<Own> all =
        withTheSamePlanes(withOneGreyMapping(besideBytes(parts.stream().map(this::open).toList())));
    // A full field has no size of its own, so the first other training movie sets the screen.
    Own leader = leader(all, own -> own.opened.movie().size().pixels() > 1);
    Movie leading = leader.opened.movie();
    Screen screen =
        given.orElseGet(
            () ->
                new Screen(
                    leader.title(), leading.size(), asShown(leader).rate(), Optional.empty()));
    UnaryOperator<Experiment> suited =
        PixelChoice.of(
            leader.part.experiment(),
            leading,
            all.stream().filter(Own::trained).map(Own::opened).toList(),
            resources);
    List<OpenStimulus> stimuli = new ArrayList<>();
    for (Own own : all) {
      screen
          .range()
          .filter(unused -> own.stills.isEmpty())
          .ifPresent(range -> requireLevels(own, range, screen.title()));
      StimulusPart settled =
          own.part.with(suited.apply(own.part.experiment()).with(own.opened.settings()));
      // Still images take no time, whatever the screen's rate.
      OpenStimulus.AsShown asShown = own.stills.isPresent() ? asShown(own) : onScreen(own, screen);
      stimuli.add(
          settled.naming(
              resources.log(),
              () ->
                  OpenStimulus.ofPixels(
                      settled, own.opened, own.stills, asShown, screen, copying, resources)));
    }
    // Several movies share only the leader's pixels, to which the others are resampled.
    MovieSettings shared =
        leader.part.alone()
            ? leader.opened.settings()
            : whole
                .settings()
                .get(MovieSettings.class)
                .withPixelSize(leader.opened.settings().pixelSize());
    return new OpenRecording(suited.apply(whole).with(shared), stimuli);
  }

  private static Own leader(List<Own> all, Predicate<Own> fit) {
    return all.stream().filter(Own::trained).filter(fit).findFirst().orElse(all.get(0));
  }

  /** A series that showed a video knows its rate better than the video does. */
  private OpenStimulus.AsShown asShown(Own own) {
    Inputs inputs = own.part.experiment().inputs();
    Movie movie = own.opened.movie();
    Optional<FrameRate> stated =
        own.part.rate(
            inputs
                .movie()
                .flatMap(source -> NwbSeries.showing(source, inputs.spikes()))
                .flatMap(NwbSeries::rate)
                .or(movie::rate));
    return new OpenStimulus.AsShown(
        movie.frameCount(), stated, stated.or(() -> spikes.recordedRate(own.part)));
  }

  /**
   * The pictures of a video of variable rate keep to no rate, so none may stand for their times.
   * Frame times and counts by frame need none.
   */
  private OpenStimulus.AsShown onScreen(Own own, Screen screen) {
    OpenStimulus.AsShown asShown = asShown(own);
    Inputs inputs = own.part.experiment().inputs();
    boolean uneven =
        own.opened.movie() instanceof Video video
            && video.rate().isEmpty()
            && own.part.experiment().settings().get(SpikeSettings.class).checkFrameTimes()
            && spikes.ifGiven(own.part).filter(given -> given.frames().isPresent()).isEmpty();
    // A rate that an NWB series states is that at which the pictures were shown.
    if (uneven
        && asShown.stated().isPresent()
        && asShown.stated().equals(own.part.rate(Optional.empty()))) {
      throw new InputException(
          inputs.movie().orElseThrow()
              + " has a variable frame rate, so its pictures were not shown at "
              + asShown.stated().get()
              + " Hz. Give their times as spikes.frame-times, or export it at that rate, as with"
              + " ffmpeg -i IN -vf fps="
              + asShown.stated().get()
              + " OUT. If each picture did last one frame, add --set"
              + " spikes.check-frame-times=false.");
    }
    return uneven && inputs.spikes().isPresent() ? asShown : asShown.orAt(screen.rate());
  }

  /** Refuses a movie that was read with a saved model's range, but is not on that scale. */
  private void requireLevels(Own own, GreyRange trained, String title) {
    if (own.range().equals(trained)) {
      Own stretched = reopened(own, "movie.range", Values.AUTO);
      if (stretched.scaled()) {
        stretched.range().requireScaleOf(trained, title);
      }
    } else if (trained.looksLikeGreyLevels()) {
      throw new InputException(
          "The movie has 8-bit grey levels, but the model stretched its training movie's "
              + trained
              + " from black to white. Save this movie as floating-point numbers too, or add --set"
              + " movie.range=0,255 if its levels are right.");
    }
  }

  /**
   * A movie whose planes are all equal was opened as grey, and gets them back if others have
   * colour.
   */
  private List<Own> withTheSamePlanes(List<Own> all) {
    Own leader = leader(all, own -> own.planes().size() > 1);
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
      boolean levels = open && own.range().looksLikeGreyLevels();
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
    Inputs inputs = part.experiment().inputs();
    MovieSettings settings = part.experiment().settings().get(MovieSettings.class);
    RunLog log = resources.log();
    Function<Source, OpenMovie> reader =
        source -> part.naming(log, () -> OpenMovie.of(source, inputs.movieAxes(), settings, log));
    Optional<Stills> stills =
        inputs
            .images()
            .map(images -> Stills.open(images, inputs.labels(), inputs.classes(), reader, log));
    OpenMovie opened =
        stills
            .map(Stills::opened)
            .or(
                () ->
                    inputs
                        .movie()
                        .map(movie -> part.naming(log, () -> NwbSeries.asShown(movie, log)))
                        .map(reader))
            .orElseThrow(
                () ->
                    new InputException(
                        "There is no stimulus. Give --movie, --features or --images."));
    return new Own(part, opened, stills);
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
      own.range().requireScaleOf(first.range(), first.title());
    } catch (InputException e) {
      throw StimulusEntry.about(own.part.name(), e);
    }
    return own.range().equals(shared) ? own : reopened(own, "movie.range", shared.toString());
  }
}
