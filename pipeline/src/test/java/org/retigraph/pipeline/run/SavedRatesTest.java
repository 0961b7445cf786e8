package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.PopulationSpikes;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.RateTrainerProvider;
import org.retigraph.model.rate.fit.LinearProvider;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.replay.Designs;
import org.retigraph.pipeline.stage.train.rate.RatePredictor;
import org.retigraph.pipeline.study.Prediction;
import org.retigraph.pipeline.study.RatePrediction;
import org.retigraph.pipeline.util.io.Source;

/** The saved model is as good as its folds, and knows what it was trained on. */
class SavedRatesTest extends DesignExperiments {
  private static final int FRAMES = 1500;

  /**
   * A linear model whose fit on all frames is given one cell's spikes backwards, or every cell's.
   */
  public static final class Forgetful implements RateTrainerProvider<Forgetful.Settings> {
    /** Takes the cell that is lost; -1 for all. */
    public record Settings(int cell) {}

    @Override
    public String name() {
      return "forgetful";
    }

    @Override
    public String description() {
      return "loses cells on all frames";
    }

    @Override
    public Settings defaults() {
      return new Settings(-1);
    }

    @Override
    public RateTrainer create(Settings settings) {
      return new Trainer(
          new LinearProvider().create(new LinearProvider().defaults()), settings.cell());
    }
  }

  private record Trainer(RateTrainer linear, int lost) implements RateTrainer {
    @Override
    public int lookback(OptionalDouble frameRate) {
      return linear.lookback(frameRate);
    }

    @Override
    public RateModel restore(State state) {
      return linear.restore(state);
    }

    @Override
    public RateFit train(RateExamples given, long seed, DoubleConsumer progress) {
      PopulationSpikes spikes =
          new PopulationSpikes() {
            @Override
            public int cells() {
              return given.spikes().cells();
            }

            @Override
            public int[] counts(int cell, int[] rows) {
              boolean backwards = given.rows().length > 0.9 * FRAMES && (lost < 0 || cell == lost);
              return given
                  .spikes()
                  .counts(
                      cell,
                      Arrays.stream(rows).map(t -> backwards ? FRAMES + 17 - t : t).toArray());
            }

            @Override
            public int[] trials(int cell, int[] rows) {
              return given.spikes().trials(cell, rows);
            }
          };
      return linear.train(
          new RateExamples(
              given.stimuli(),
              given.layout(),
              given.frameRate(),
              given.rows(),
              spikes,
              given.times(),
              given.splitter()),
          seed,
          progress);
    }
  }

  private final Workspace workspace =
      Workspace.standard().withCache(Cache.NONE).withPlugin(Forgetful.class);

  private Experiment forgetting(int cell) {
    DMatrixRMaj movie = designs.noise(FRAMES);
    return Experiment.defaults(workspace)
        .with("movie", movie("main", movie).toString())
        .with("spikes", spikes("main", counts(drive(movie), 4)).toString())
        .with("spike-axes", "repeat,cell,time")
        .with("rate", "30")
        .with("target", "rates")
        .with("protocol.folds", "3")
        .with("model", "forgetful")
        .with("forgetful.cell", Integer.toString(cell));
  }

  private List<ScoreRow> scores(SavedModel model, String movie, String spikes) {
    Map<String, String> options =
        Map.of(
            "spikes",
            folder.resolve(spikes + "-spikes.npy").toString(),
            "spike-axes",
            "repeat,cell,time");
    Source input = new Source(folder.resolve(movie + ".npy"), Optional.empty());
    return model.predictsRates()
        ? RatePrediction.of(model, input, options, workspace, workspace.resources()).accuracy()
        : Prediction.of(model, input, options, workspace, workspace.resources()).accuracy();
  }

  private SavedModel savedAndRead(Pipeline.Explained run) {
    ModelFile.write(run.models().get(0), folder.resolve("saved.model"));
    return ModelFile.read(folder.resolve("saved.model"));
  }

  @ParameterizedTest
  @CsvSource({"1,false,none", "1,true,none", "-1,true,none", "1,false,pca:40"})
  void aFoldsModelStandsInForEachCellThatTheFitOnAllFramesLost(
      int lost, boolean tested, String transform) {
    Experiment experiment = forgetting(lost).with("transform", transform);
    Experiment withTest = withTest(experiment, designs.noise(600));

    Pipeline.Explained run = Pipeline.runWithModels(tested ? withTest : experiment);

    SavedModel model = savedAndRead(run);
    assertThat(model.card().version()).isEqualTo(2);
    assertThat(model.card().choice()).endsWith(lost < 0 ? "model for 3 cells" : "model for 1 cell");
    List<ScoreRow> rows =
        scores(model, "test", "test").stream()
            .filter(row -> row.target().startsWith("cells:"))
            .toList();
    for (int cell : Rows.all(CENTRES.length)) {
      double saved = rows.get(cell).score().headline().value();
      assertThat(saved)
          .isGreaterThan(
              0.7 * run.results().evaluations().get(cell + 1).score().headline().value());
      if (tested) {
        assertThat(run.results().on("test").evaluations().get(cell + 1).score().headline().value())
            .isCloseTo(saved, within(1e-4));
      }
      if (transform.equals("none")) {
        assertThat(
                model
                    .atlas()
                    .orElseThrow()
                    .cells()
                    .get(cell)
                    .centre()
                    .orElseThrow()
                    .row()
                    .orElseThrow())
            .isCloseTo(CENTRES[cell][0], within(1.0));
      }
    }
  }

  /** A second stage keeps the mean rate of its own fit's frames, which tells where it came from. */
  @Test
  void aStandInBringsItsCellsSecondStage() {
    SavedModel model =
        savedAndRead(Pipeline.runWithModels(forgetting(1).with("target", "spike-trains")));

    RatePredictor rates = (RatePredictor) model.predictor(workspace);
    double[] means = model.trains().orElseThrow().state().vector("trains/mean_rates");
    assertThat((float) means[0]).isEqualTo((float) rates.means()[0]);
    assertThat((float) means[1])
        .isEqualTo((float) rates.of(1).means()[1])
        .isNotEqualTo((float) rates.means()[1]);
  }

  @Test
  void aFitThatLostNoCellIsSavedAsItIs() {
    SavedModel model = savedAndRead(Pipeline.runWithModels(forgetting(99)));

    assertThat(model.card().version()).isOne();
    assertThat(((RatePredictor) model.predictor(workspace)).standIns()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"rates,linear", "cells:0,ridge"})
  void aSavedModelTellsWhatIsNewToIt(String target, String name) {
    DMatrixRMaj movie = designs.noise(FRAMES);
    short[][][] counts = counts(drive(movie), 2);
    SavedModel model =
        savedAndRead(
            Pipeline.runWithModels(
                rates(movie, counts)
                    .with("target", target)
                    .with("model", name)
                    .with("extractor", "pixels")
                    .with("protocol.folds", "2")));
    DMatrixRMaj fresh = designs.noise(FRAMES);
    movie("fresh", fresh);
    spikes("fresh", counts(drive(fresh), 1));
    spikes("again", counts(drive(movie), 1));
    movie("part", Dense.rows(movie, IntStream.range(500, 1000).toArray()));
    spikes(
        "part",
        new short[][][] {
          Arrays.stream(counts[1])
              .map(own -> Arrays.copyOfRange(own, 500, 1000))
              .toArray(short[][]::new)
        });

    assertThat(
            Stream.of(
                    scores(model, "main", "main"),
                    scores(model, "part", "part"),
                    scores(model, "main", "again"),
                    scores(model, "fresh", "fresh"))
                .map(rows -> rows.get(0))
                .map(
                    row ->
                        row.stimulus().heldOut().orElseThrow() + " " + row.verdict().orElseThrow()))
        .containsExactly(
            "NOTHING UNDECIDABLE",
            "NOTHING UNDECIDABLE",
            "TRIALS REPEATS_ONLY",
            "STIMULUS BEATS_CONTROLS");
  }

  @Test
  void aModelOfShortTrialsKnowsThemToo() {
    DMatrixRMaj flash = Designs.steps(1);
    SavedModel model =
        savedAndRead(Pipeline.runWithModels(rates(flash, 8).with("model", "linear")));
    movie("longer", Designs.steps(4));
    spikes("longer", counts(drive(Designs.steps(4)), 2));

    assertThat(scores(model, "main", "main").get(0).stimulus().heldOut())
        .contains(HeldOutBy.NOTHING);
    assertThat(scores(model, "longer", "longer").get(0).stimulus().heldOut())
        .contains(HeldOutBy.TRIALS);
  }

  @Test
  void aFewNewStillsAreNewThoughTheGreyBetweenThemIsNot() {
    SavedModel model =
        savedAndRead(
            Pipeline.runWithModels(
                rates(designs.named("stills-and-grey"), 1)
                    .with("model", "linear")
                    .with("protocol.folds", "2")));
    DMatrixRMaj others = Dense.rows(designs.named("stills-and-grey"), Rows.all(100));
    movie("others", others);
    spikes("others", counts(drive(others), 4));

    assertThat(scores(model, "others", "others").get(0).stimulus().heldOut())
        .contains(HeldOutBy.STIMULUS);
  }
}
