package org.retigraph.pipeline.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.transform.Lags;
import org.retigraph.pipeline.analysis.Decoder;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.DecodeSettings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Bootstrap;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.RegressionScore;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.util.Parallel;
import org.retigraph.pipeline.util.Progress;

/**
 * The other direction: held-out frames, reconstructed from the spikes around them.
 *
 * @param meanFrame the score of the training frames' mean, which a decoder has to beat
 * @param size the size at which frames are reconstructed
 */
public record Decoding(
    Experiment experiment,
    CrossValidation folds,
    RegressionScore decoder,
    RegressionScore meanFrame,
    FrameSize size,
    List<Sample> samples,
    Resources resources) {
  private static final int SAMPLES = 8;

  /** A held-out frame and its reconstruction, in grey levels row by row. */
  public record Sample(int frame, double[] truth, double[] reconstruction) {}

  /**
   * Decodes the movie at the size of {@code pixels.size}, from the mean response over the repeats.
   */
  public static Decoding of(Experiment given) {
    if (given.inputs().movie().isEmpty()) {
      throw new InputException("Decoding needs the frames themselves. Give --movie and --spikes.");
    }
    Resources resources = given.workspace().resources();
    Loader loader = new Loader(resources);
    Recording recording =
        loader.open(
            given.with(
                Map.of(
                    "extractor",
                    "pixels",
                    "pixels.window",
                    "1",
                    "protocol",
                    "blocked",
                    "transform",
                    "none"),
                Path.of("")));
    Experiment experiment = recording.experiment();
    DecodeSettings settings = experiment.settings().get(DecodeSettings.class);
    ProtocolSettings protocol = experiment.settings().get(ProtocolSettings.class);
    CrossValidation plain =
        new CrossValidation(
            Protocol.BLOCKED,
            protocol,
            timeline(recording, settings.lags(), loader),
            experiment.design().seed());
    plain.caveat().ifPresent(resources.log()::note);
    List<FeatureMatrix> pixels = loader.features(recording.stimulus());
    Vectors frames = pixels.get(0).timeline();
    CrossValidation folds =
        plain.minding(() -> loader.replay(pixels, plain.timeline()), resources.log());
    List<Fold> split = folds.of(new Labels(new double[folds.timeline().frames().length]), true);
    Nodes responses =
        Nodes.of(
            around(
                new SpikeRaster(recording.spikes(), protocol.repeat()).meanCounts(),
                settings.lags()));
    Progress.Task task = resources.progress().start("Decoding", split.size());
    List<Decoder> decoders =
        resources
            .log()
            .timed(
                "fit",
                () ->
                    Parallel.map(
                        split,
                        resources.threads(),
                        fold -> {
                          Decoder decoder =
                              Decoder.fit(
                                  responses.select(fold.train()),
                                  frames.select(fold.train()),
                                  settings.components(),
                                  folds.splitter());
                          task.advance(1);
                          return decoder;
                        }));

    return score(recording, folds, split, decoders, frames, responses.vectors(), resources);
  }

  /** The frames whose responses all lie within the recording. */
  private static Timeline timeline(Recording recording, int lags, Loader loader) {
    int margin = recording.experiment().inputs().loop() ? 0 : lags;
    Timeline all =
        loader.timeline(recording, new Lookback(margin, 2 * lags + 1), List.of(recording));
    int end = recording.stimulus().frames() - margin;
    if (all.frames()[0] >= end) {
      throw new InputException(
          "The movie is shorter than decode.lags. Lower that, or use a longer movie.");
    }
    return new Timeline(
        Arrays.stream(all.frames()).filter(frame -> frame < end).toArray(),
        all.memory(),
        all.period());
  }

  private static Decoding score(
      Recording recording,
      CrossValidation folds,
      List<Fold> split,
      List<Decoder> decoders,
      Vectors frames,
      Vectors responses,
      Resources resources) {
    Experiment experiment = recording.experiment();
    Timeline timeline = folds.timeline();
    Bootstrap bootstrap = new Bootstrap(timeline, folds.seed());
    double[] mean = Moments.of(frames.select(timeline.frames())).mean();
    RegressionScore.Sums decoded = new RegressionScore.Sums(bootstrap, mean);
    RegressionScore.Sums constant = new RegressionScore.Sums(bootstrap, mean);
    int[] shown = Rows.thinned(timeline.frames(), SAMPLES);
    List<Sample> samples = new ArrayList<>();
    for (Fold fold : split) {
      int[] test = fold.tests().get(0);
      Decoder decoder = decoders.get(fold.number());
      DMatrixRMaj truth = frames.read(test);
      DMatrixRMaj guess = decoder.reconstruct(responses.select(test));
      for (int i = 0; i < test.length; i++) {
        decoded.add(test[i], Dense.row(truth, i), Dense.row(guess, i), 0);
        constant.add(test[i], Dense.row(truth, i), decoder.stimulus().mean(), 0);
        if (Arrays.binarySearch(shown, test[i]) >= 0) {
          samples.add(new Sample(test[i], Dense.row(truth, i), Dense.row(guess, i)));
        }
      }
    }
    FrameSize size =
        recording
            .stimulus()
            .movie()
            .orElseThrow()
            .size()
            .boundedBy(experiment.settings().get(PixelsProvider.Settings.class).size());
    return new Decoding(
        experiment, folds, decoded.agreement(), constant.agreement(), size, samples, resources);
  }

  /** Row t holds the responses of frames {@code t - lags} to {@code t + lags}, wrapping round. */
  private static Vectors around(Vectors responses, int lags) {
    int count = responses.count();
    return new Lags(2 * lags + 1)
        .apply(responses)
        .select(IntStream.range(0, count).map(frame -> (frame + lags) % count).toArray());
  }

  public Judgement judgement() {
    return Judgement.of(decoder, List.of(meanFrame));
  }
}
