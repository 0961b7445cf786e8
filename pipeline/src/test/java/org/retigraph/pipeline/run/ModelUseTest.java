package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.group.Grouping;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.replay.Clips;
import org.retigraph.pipeline.stage.split.replay.Designs;
import org.retigraph.pipeline.study.Prediction;
import org.retigraph.pipeline.study.RatePrediction;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.io.Source;

/** Rate models do no fit twice, and saved models are applied as they were trained. */
class ModelUseTest extends DesignExperiments {
  private final DMatrixRMaj noise = designs.noise(900);

  private static long fits(Experiment experiment) {
    return Plan.jobs(List.of(plan(experiment))).size();
  }

  @Test
  void cellsWithGapsOfTheirOwnStillShareOneFitInEachFold() {
    short[][][] counts = counts(drive(noise), 2);
    double[] values =
        Arrays.stream(counts)
            .flatMap(Arrays::stream)
            .flatMapToDouble(own -> IntStream.range(0, own.length).mapToDouble(t -> own[t]))
            .toArray();
    for (int train : Rows.all(6)) {
      Arrays.fill(
          values,
          900 * train + 200 * (train % 3 + 1),
          900 * train + 200 * (train % 3 + 1) + 30,
          Double.NaN);
    }
    Experiment each =
        rates(noise, counts)
            .with(
                "spikes", Recordings.npy(folder.resolve("gaps.npy"), values, 2, 3, 900).toString())
            .with("target", "each")
            .with("model", "linear")
            .with("protocol.folds", "3");

    Pipeline.Explained run = Pipeline.runWithModels(each);

    assertThat(fits(each)).isEqualTo(3);
    assertThat(run.models()).hasSize(1);
    assertThat(run.results().evaluations())
        .hasSize(3)
        .allSatisfy(
            model -> {
              assertThat(model.heldOut().stream().mapToInt(set -> set.frames().length).sum())
                  .isEqualTo(882 - 30);
              assertThat(model.score().headline().value()).isGreaterThan(0.6);
            });
  }

  @ParameterizedTest
  @CsvSource({"rates,linear", "cells:0,ridge"})
  void aTestStimulusAndTheSavedModelShareOneFit(String target, String model) {
    AtomicInteger fits = new AtomicInteger();
    Experiment experiment =
        withTest(rates(noise, 1), designs.noise(300))
            .with("target", target)
            .with("extractor", "pixels")
            .with("model", model)
            .with("protocol.folds", "2");
    Progress counting =
        (label, total) -> {
          if (label.equals("Fitting")) {
            fits.addAndGet((int) total);
          }
          return Progress.SILENT.start(label, total);
        };
    Workspace own = experiment.workspace();
    Workspace workspace =
        new Workspace(
            own.catalog(),
            1,
            own.cache(),
            own.downloads(),
            counting,
            own.cluster(),
            own.overwrite());

    assertThat(
            Pipeline.runWithModels(
                    new Experiment(
                        workspace,
                        experiment.settings(),
                        experiment.chosen(),
                        experiment.stimuli()))
                .models())
        .hasSize(1);
    assertThat(fits).hasValue(3);
  }

  @Test
  void aMovieAtAnotherRateIsResampledWithoutSpikesToo() {
    Experiment experiment = rates(noise, 2).with("model", "linear").with("protocol.folds", "2");
    SavedModel model = Pipeline.runWithModels(experiment).models().get(0);
    Workspace workspace = experiment.workspace();
    BiFunction<Path, String, float[]> rates =
        (movie, hertz) ->
            RatePrediction.of(
                    model,
                    new Source(movie, Optional.empty()),
                    Map.of("rate", hertz),
                    workspace,
                    workspace.resources())
                .rates()[0];

    float[] doubled = rates.apply(movie("doubled", Clips.held(noise, 2)), "60");

    assertThat(Arrays.copyOfRange(doubled, 18, doubled.length))
        .containsExactly(
            Arrays.copyOfRange(rates.apply(movie("same", noise), "30"), 18, 900), within(1e-4f));
  }

  @Test
  void featuresAtAnotherRateAreRefused() {
    Path file = Recordings.npy(folder.resolve("features.npy"), noise.data, 900, Designs.PIXELS);
    Experiment experiment =
        rates(noise, 1)
            .with("features", file.toString())
            .with("model", "linear")
            .with("protocol.folds", "2");
    SavedModel model = Pipeline.runWithModels(experiment).models().get(0);
    Workspace workspace = experiment.workspace();
    Function<String, RatePrediction> at =
        hertz ->
            RatePrediction.of(
                model,
                new Source(file, Optional.empty()),
                Map.of("rate", hertz),
                workspace,
                workspace.resources());

    assertThat(at.apply("30").ids()).hasSize(900);
    assertThatThrownBy(() -> at.apply("60"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("trained at 30 Hz");
  }

  /** Counts the first two cells alone. */
  public record FirstTwo() implements Grouping {
    @Override
    public String name() {
      return "first-two";
    }

    @Override
    public String description() {
      return "how many of the first two cells fired";
    }

    @Override
    public List<Target> targets(SpikeRaster spikes, Request request) {
      return List.of(Target.fixed("two", spikes.weighted(new double[] {1, 0.5, 0})));
    }
  }

  /** Gives one response two names. */
  public record Twice() implements Grouping {
    @Override
    public String name() {
      return "twice";
    }

    @Override
    public String description() {
      return "the first cell, twice";
    }

    @Override
    public List<Target> targets(SpikeRaster spikes, Request request) {
      return List.of(Target.fixed("on", spikes.anyOf(0)), Target.fixed("best", spikes.anyOf(0)));
    }
  }

  @Test
  void targetsWithTheSameResponseEachGetTheirModelOfOneLabel() {
    Experiment base = rates(noise, 1);
    Experiment twice =
        new Experiment(
                base.workspace().withPlugin(Twice.class),
                base.settings(),
                base.chosen(),
                base.stimuli())
            .with("target", "twice")
            .with("model", "ridge,linear")
            .with("extractor", "pixels")
            .with("protocol.folds", "2");

    assertThat(Pipeline.runWithModels(twice).models())
        .extracting(model -> model.card().target())
        .containsExactly("on", "rates", "best");
  }

  @Test
  void aWeightedCountIsScoredWithItsWeights() {
    Experiment base = withTest(rates(noise, 2), designs.noise(600));
    Workspace workspace = base.workspace().withPlugin(FirstTwo.class);
    Pipeline.Explained run =
        Pipeline.runWithModels(
            new Experiment(workspace, base.settings(), base.chosen(), base.stimuli())
                .with("target", "first-two")
                .with("model", "ridge")
                .with("extractor", "pixels")
                .with("protocol.folds", "2"));
    ModelFile.write(run.models().get(0), folder.resolve("two.model"));

    Prediction prediction =
        Prediction.of(
            ModelFile.read(folder.resolve("two.model")),
            new Source(folder.resolve("test.npy"), Optional.empty()),
            Map.of(
                "spikes",
                folder.resolve("test-spikes.npy").toString(),
                "spike-axes",
                "repeat,cell,time"),
            workspace,
            workspace.resources());

    assertThat(prediction.accuracy().get(0).score().headline().value())
        .isCloseTo(run.results().on("test").headline().value(), within(1e-6));
    assertThatThrownBy(() -> CellResults.of(run))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("rates");
  }

  @Test
  void aSettingsRecordIsKeptWhateverIsSetAfterIt() {
    PixelsProvider.Settings settings = new PixelsProvider.Settings(1, 16);

    assertThat(
            Experiment.defaults()
                .with(settings)
                .with("target", "rates")
                .settings()
                .get(PixelsProvider.Settings.class))
        .isEqualTo(settings);
    assertThat(
            Experiment.defaults()
                .with("target", "rates")
                .settings()
                .get(PixelsProvider.Settings.class)
                .size())
        .isGreaterThan(16);
  }
}
