package org.retigraph.model.population;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.RateTrainerProvider;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.AtlasProbe;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.model.rate.atlas.Tiling;
import org.retigraph.model.rate.fit.NetworkProvider;
import org.retigraph.model.trains.Sampler;
import org.retigraph.model.tuning.Gap;
import org.retigraph.model.tuning.Splitter;

/**
 * The firing rates of a recording's cells as a function of the movie. Immutable, and safe to share
 * between threads. Arrays that do not suit it raise a {@link DataException}.
 *
 * <p>A movie is never taken to loop: its first {@link #lookback} frames lack a past, and so are not
 * trained on, get no rate and are not scored.
 */
public final class PopulationModel {
  /** Two measurements of one display's frame rate may differ by this share. */
  private static final double RATE_TOLERANCE = 0.02;

  private final ArrayRecording training;
  private final int lookback;
  private final RateExamples examples;
  private final RateFit result;
  private final DoubleSummaryStatistics brightness;

  private PopulationModel(ArrayRecording training, RateTrainer trainer, long seed) {
    this.training = training;
    brightness = Frames.brightness(training.movie());
    double hertz = training.frameRate();
    lookback = trainer.lookback(OptionalDouble.of(hertz));
    int[] rows = withPast(training.frames(), lookback);
    examples =
        new RateExamples(
            List.of(Frames.pixels(training.movie())),
            FeatureLayout.pixels(1, training.height(), training.width()),
            OptionalDouble.of(hertz),
            rows,
            training.spikes(),
            Rows.asDoubles(rows),
            Splitter.blocked(hertz == 0 ? 0 : Gap.frames(lookback + 1, hertz)));
    result = trainer.train(examples, seed, done -> {});
    if (Arrays.stream(result.model().meanRates()).allMatch(mean -> mean == 0)) {
      throw new DataException(
          "No cell has a spike in the frames that have a past, so there is nothing to fit.");
    }
  }

  /** Fits {@code anchor} to all the cells, on the caller's thread. */
  public static PopulationModel fit(ArrayRecording recording) {
    return fit(recording, trainer(new NetworkProvider.Anchor()), 0);
  }

  /** Fits {@code anchor}, {@code cnn}, {@code glm}, {@code linear} or a plug-in, by its name. */
  public static PopulationModel fit(ArrayRecording recording, String model) {
    List<String> known = new ArrayList<>();
    for (RateTrainerProvider<?> provider : ServiceLoader.load(RateTrainerProvider.class)) {
      if (provider.name().equals(model)) {
        return fit(recording, trainer(provider), 0);
      }
      known.add(provider.name());
    }
    throw new DataException(
        "There is no rate model '" + model + "'. Choose from " + String.join(", ", known) + ".");
  }

  /** Fits with settings and a seed of your own. The same arguments give the same model. */
  public static PopulationModel fit(ArrayRecording recording, RateTrainer trainer, long seed) {
    return new PopulationModel(recording, trainer, seed);
  }

  private static <S extends Record> RateTrainer trainer(RateTrainerProvider<S> provider) {
    return provider.create(provider.defaults());
  }

  private static int[] withPast(int frames, int lookback) {
    if (frames <= lookback) {
      throw new DataException(
          "The model looks back %d frames, so the movie needs at least %d, but it has %d."
              .formatted(lookback, lookback + 1, frames));
    }
    return IntStream.range(lookback, frames).toArray();
  }

  /** The earlier frames that a frame needs in order to get a rate. */
  public int lookback() {
    return lookback;
  }

  /** What inner validation chose, and the model with the arrays that it learned. */
  public RateFit result() {
    return result;
  }

  /**
   * The expected spikes in a frame of one trial, as a new array by cell and frame. The first {@link
   * #lookback} frames have NaN.
   *
   * @param movie by frame, row and column, with the size, scale and frame rate of the training one
   */
  public float[][] rates(float[][][] movie) {
    float[][] found = rates(movie, withPast(movie.length, lookback));
    float[][] rates = new float[found.length][movie.length];
    for (int cell = 0; cell < rates.length; cell++) {
      Arrays.fill(rates[cell], 0, lookback, Float.NaN);
      System.arraycopy(found[cell], 0, rates[cell], lookback, found[cell].length);
    }
    return rates;
  }

  private float[][] rates(float[][][] movie, int[] rows) {
    Frames.check(movie, training.height(), training.width());
    Frames.checkScale(movie, brightness);
    return result.model().rates(List.of(Frames.pixels(movie)), rows);
  }

  /**
   * Draws independent Poisson counts from the {@link #rates}, by trial, cell and frame, as an
   * {@link ArrayRecording} takes them. The first {@link #lookback} frames are not observed.
   */
  public int[][][] sample(float[][][] movie, int trials, long seed) {
    if (trials < 1) {
      throw new DataException("There must be at least one trial, not " + trials + ".");
    }
    Sampler sampler = Sampler.poisson(rates(movie, withPast(movie.length, lookback)), seed);
    int[][][] counts = new int[trials][training.cells()][movie.length];
    for (int trial = 0; trial < trials; trial++) {
      int[][] spikes = sampler.spikes(trial);
      for (int cell = 0; cell < spikes.length; cell++) {
        int[] own = counts[trial][cell];
        Arrays.fill(own, 0, lookback, ArrayRecording.NOT_OBSERVED);
        Arrays.stream(spikes[cell]).forEach(frame -> own[lookback + frame]++);
      }
    }
    return counts;
  }

  /** Scores the rates on the same cells' spikes. Nothing checks that these are new to the model. */
  public PopulationScores score(ArrayRecording heldOut) {
    if (heldOut.cells() != training.cells()) {
      throw new DataException(
          "The model has %d cells, but the recording has %d. Mark absent cells as NOT_OBSERVED."
              .formatted(training.cells(), heldOut.cells()));
    }
    if (Math.abs(heldOut.frameRate() - training.frameRate())
        > RATE_TOLERANCE * training.frameRate()) {
      throw new DataException(
          "The model was fitted at %s Hz, but the recording has %s Hz. Resample it first."
              .formatted(training.frameRate(), heldOut.frameRate()));
    }
    int[] rows = withPast(heldOut.frames(), lookback);
    return PopulationScores.of(
        rates(heldOut.movie(), rows),
        result.model().meanRates(),
        heldOut.spikes(),
        rows,
        training.frameRate() == 0);
  }

  /** Each cell's receptive field in the {@link #atlas}, or empty if it has no clear one. */
  public List<Optional<CellField>> fields(ArrayRecording heldOut) {
    return atlas(heldOut).cells().stream().map(CellProfile::clearField).toList();
  }

  /**
   * Fields, cell types and shared filters, measured on the training frames at each call.
   *
   * @param heldOut decides which cells are measured: those that are {@link
   *     PopulationScores#predicted} there. The cells share filters, so even one that ignores the
   *     movie may have a field in the model that looks real.
   */
  public Atlas atlas(ArrayRecording heldOut) {
    int needed = lookback + PopulationScores.FEWEST_FRAMES;
    if (training.frameRate() > 0 && heldOut.frames() < needed) {
      throw new DataException(
          "To tell which cells are predicted takes %d held-out frames, but there are %d."
              .formatted(needed, heldOut.frames()));
    }
    return AtlasProbe.measure(
        result.model(),
        examples,
        Tiling.pixels(training.height(), training.width()),
        score(heldOut).predicted()::contains);
  }
}
