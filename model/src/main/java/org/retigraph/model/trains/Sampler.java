package org.retigraph.model.trains;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.retigraph.model.rate.input.Interruption;

/**
 * Draws trials of a population's spike trains under one stimulus. They see no recorded spike. A
 * trial depends only on the seed and on its number. Safe to share between threads.
 */
public abstract class Sampler {
  /** A pilot of this length settles each cell's {@link DriveCorrection} before the first trial. */
  private static final double PILOT_SECONDS = 120;

  private final int frames;
  private final long seed;

  private Sampler(float[][] rates, long seed) {
    Stretch.requireRates(rates);
    frames = rates[0].length;
    this.seed = seed;
  }

  /** Independent Poisson counts, in one bin for each frame, from rates by cell and frame. */
  public static Sampler poisson(float[][] rates, long seed) {
    return new Poisson(rates, seed);
  }

  /** Spikes with history and coupling, in the model's bins, from rates by cell and frame. */
  public static Sampler of(TrainModel model, float[][] rates, long seed) {
    return new Coupled(model, rates, seed);
  }

  public abstract int binsPerFrame();

  abstract int[][] draw(int frames, SplittableRandom random);

  /** One trial, numbered from 0: by cell, the bin of each spike, ascending. */
  public int[][] spikes(int trial) {
    return spikes(trial, frames);
  }

  /** The same for only its first frames. */
  public int[][] spikes(int trial, int first) {
    return draw(Math.min(first, frames), random(trial));
  }

  /** The same spikes in frames from the start, each at a random moment of its bin. */
  public double[][] times(int trial) {
    SplittableRandom random = random(trial);
    // The margins keep a spike in its bin when its time is rounded.
    return Arrays.stream(draw(frames, random))
        .map(
            own ->
                Arrays.stream(own)
                    .mapToDouble(bin -> (bin + random.nextDouble(0.01, 0.99)) / binsPerFrame())
                    .sorted()
                    .toArray())
        .toArray(double[][]::new);
  }

  final SplittableRandom random(int trial) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + trial).split();
  }

  private static final class Poisson extends Sampler {
    private final float[][] rates;

    Poisson(float[][] rates, long seed) {
      super(rates, seed);
      this.rates = rates;
    }

    @Override
    public int binsPerFrame() {
      return 1;
    }

    /** A spike falls whenever the summed rate has grown by an exponential amount. */
    @Override
    int[][] draw(int frames, SplittableRandom random) {
      int[][] spikes = new int[rates.length][];
      for (int cell = 0; cell < spikes.length; cell++) {
        IntStream.Builder own = IntStream.builder();
        double left = random.nextExponential();
        for (int frame = 0; frame < frames; frame++) {
          for (left -= rates[cell][frame]; left < 0; left += random.nextExponential()) {
            own.add(frame);
          }
        }
        spikes[cell] = own.build().toArray();
      }
      return spikes;
    }
  }

  private static final class Coupled extends Sampler {
    private final TrainModel model;
    private final Stretch stimulus;

    /** By cell, where its correction starts in each trial: its mean in the pilot's later half. */
    private final double[][] settled;

    Coupled(TrainModel model, float[][] rates, long seed) {
      super(rates, seed);
      this.model = model;
      stimulus = Stretch.observed(rates, new int[rates.length][0]);
      settled = new double[model.cells()][DriveCorrection.SIZE];
      DriveCorrection[] corrections = corrections();
      SplittableRandom random = random(-1);
      int frames = model.bins().frames(PILOT_SECONDS);
      for (int done = 0; done < frames; done += stimulus.frames()) {
        int before = done;
        run(
            Math.min(stimulus.frames(), frames - done),
            corrections,
            random,
            frame -> {
              for (int cell = 0; 2 * (before + frame) >= frames && cell < settled.length; cell++) {
                corrections[cell].addTo(settled[cell], 2.0 / frames);
              }
            });
      }
    }

    private DriveCorrection[] corrections() {
      DriveCorrection[] corrections = new DriveCorrection[settled.length];
      Arrays.setAll(
          corrections,
          cell -> new DriveCorrection(model.cell(cell).mean(), model.bins(), settled[cell]));
      return corrections;
    }

    @Override
    public int binsPerFrame() {
      return model.bins().perFrame();
    }

    @Override
    int[][] draw(int frames, SplittableRandom random) {
      return run(frames, corrections(), random, frame -> {});
    }

    private int[][] run(
        int frames, DriveCorrection[] corrections, SplittableRandom random, IntConsumer ended) {
      Population population = model.start(stimulus);
      int cells = corrections.length;
      IntStream.Builder[] spikes = new IntStream.Builder[cells];
      Arrays.setAll(spikes, cell -> IntStream.builder());
      double[] offsets = new double[cells];
      double[] excess = new double[cells];
      for (int frame = 0; frame < frames; frame++) {
        Interruption.check();
        for (int cell = 0; cell < cells; cell++) {
          offsets[cell] = corrections[cell].begin(stimulus.rates()[cell][frame]);
          excess[cell] = -stimulus.rates()[cell][frame];
        }
        for (int bin = frame * binsPerFrame(); bin < (frame + 1) * binsPerFrame(); bin++) {
          population.moveTo(bin);
          for (int cell = 0; cell < cells; cell++) {
            double intensity = population.intensity(cell, Rung.COUPLING, offsets[cell]);
            int most = model.cell(cell).mostSpikes();
            excess[cell] += intensity;
            for (int k = 0; k < most; k++) {
              if (random.nextDouble() * most < intensity) {
                population.fire(cell, bin);
                spikes[cell].add(bin);
              }
            }
          }
        }
        for (int cell = 0; cell < cells; cell++) {
          corrections[cell].end(excess[cell]);
        }
        ended.accept(frame);
      }
      return Arrays.stream(spikes).map(own -> own.build().toArray()).toArray(int[][]::new);
    }
  }
}
