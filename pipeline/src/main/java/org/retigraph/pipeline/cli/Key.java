package org.retigraph.pipeline.cli;

import java.util.List;
import org.retigraph.pipeline.util.settings.Values;
import picocli.CommandLine.Model.OptionSpec;

/** The options that set a key of an experiment, under the name that they have in its file. */
enum Key {
  MOVIE("FILE", "A video, or an array; FILE:VARIABLE picks one inside a container."),
  MOVIE_AXES("AXES", "The array's axes in order, from time, y, x and colour."),
  RATE("HZ", "The exact frame rate, such as 59.94 or 60000/1001."),
  LOOP("", "The movie was played in a loop, so windows wrap round."),
  FEATURES("FILE", "Ready vectors, one for each frame, in place of a movie."),
  FEATURE_AXES("AXES", "time,feature or feature,time."),
  SPIKES("FILE", "Spike counts for each bin, or spike times."),
  SPIKE_AXES("AXES", "Their axes in order, from repeat (the trial), cell, and time or image."),
  TEST_MOVIE("FILE", "A second movie, which is scored and never trained on."),
  TEST_MOVIE_AXES("AXES", "Its axes, if they differ."),
  TEST_RATE("HZ", "Its frame rate, if that differs."),
  TEST_LOOP("", "It was played in a loop."),
  TEST_FEATURES("FILE", "Ready vectors, in place of that movie."),
  TEST_FEATURE_AXES("AXES", "Their axes, if they differ."),
  TEST_SPIKES("FILE", "The spikes that it evoked."),
  TEST_SPIKE_AXES("AXES", "Their axes, if they differ."),
  IMAGES("FILE", "Still images, such as MNIST, or a folder of them; with --labels or --spikes."),
  LABELS("FILE", "One label for each image."),
  CLASSES("A,B", "The two classes to tell apart; B is +1."),
  EXTRACTOR(
      "A,B", "Extractors to compare; A+B joins two. Default: dog, or pixels for rate models."),
  TRANSFORM("A,B", "Transforms, applied in order. Default: standardise."),
  TARGET(
      "TARGET",
      "any (some cell fired), cells:3,7, each, top:N, groups:K, count, rates (each cell's firing"
          + " rate) or spike-trains (its spike times). Default: any."),
  MODEL("A,B", "Models to compare. Default: bglr, or anchor for rates and spike-trains."),
  PROTOCOL(
      "NAME",
      "blocked (held-out blocks of time), trials (whole trials) or thesis (random frames). Default:"
          + " blocked."),
  SEED("N", "The source of all randomness. Default: 0.");

  private final String label;
  private final String description;

  Key(String label, String description) {
    this.label = label;
    this.description = description;
  }

  String key() {
    return Values.format(this);
  }

  OptionSpec option() {
    OptionSpec.Builder option =
        OptionSpec.builder("--" + key())
            .description(description)
            .order(List.of(values()).indexOf(this));
    return (label.isEmpty()
            ? option.type(boolean.class).arity("0")
            : option.type(String.class).paramLabel(label))
        .build();
  }
}
