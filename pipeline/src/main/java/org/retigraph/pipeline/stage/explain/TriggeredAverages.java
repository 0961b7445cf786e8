package org.retigraph.pipeline.stage.explain;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.View;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.movie.ChosenFrames;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.util.Digest;

/** Works out the {@link TriggeredAverage}s of any number of targets in one pass over the movie. */
final class TriggeredAverages {

  /** Salamander cells, the slowest in common use, peak near 0.15 s and rebound after that. */
  private static final double SECONDS = 0.5;

  private static final int LAGS_WITHOUT_A_RATE = 24;
  private static final int FEWEST_LAGS = 8;

  /** Above 128 Hz lags are skipped, by steps that are still far shorter than a response. */
  private static final int MOST_LAGS = 64;

  /** Averages with the spikes moved far in time, which show what chance gives. */
  private static final int SHIFTS = 11;

  /** Frames are shrunk to keep each model's file small, and all targets' sums within 200 MB. */
  private static final int MOST_VALUES_EACH = 1 << 16;

  private static final int MOST_VALUES = 1 << 24;

  /** Raise this whenever the same movie and spikes would give other averages. */
  private static final int VERSION = 2;

  /** What is cached, since the pass reads every frame. */
  record Kept(List<TriggeredAverage> averages) {}

  private final Recording recording;
  private final Movie movie;
  private final int[] lags;
  private final FrameSize grid;
  private final int width;

  private TriggeredAverages(Recording recording, int targets) {
    this.recording = recording;
    movie = recording.movies().get(0);
    lags = lags(recording);
    int planes = movie.planes().size();
    long most = Math.min(MOST_VALUES_EACH, MOST_VALUES / targets) / ((long) planes * lags.length);
    int longer = Math.max(movie.size().width(), movie.size().height());
    // A whole divisor keeps the checks of a checkerboard apart.
    grid =
        IntStream.rangeClosed(1, longer)
            .mapToObj(divisor -> movie.size().boundedBy((longer + divisor - 1) / divisor))
            .filter(size -> size.pixels() <= Math.max(1, most))
            .findFirst()
            .orElseThrow();
    width = planes * grid.pixels();
  }

  /** What the averages of so many targets read of the movies. */
  static View view(Recording recording, int targets) {
    return new TriggeredAverages(recording, targets).view();
  }

  private View view() {
    return View.whole(movie.size()).resized(grid);
  }

  private static int[] lags(Recording recording) {
    if (recording.stills().isPresent()) {
      return new int[] {0};
    }
    int span =
        recording
            .stimuli()
            .get(0)
            .rate()
            .map(rate -> (int) Math.max(FEWEST_LAGS, Math.ceil(SECONDS * rate.hertz())))
            .orElse(LAGS_WITHOUT_A_RATE);
    int step = Math.floorDiv(span - 1, MOST_LAGS) + 1;
    return IntStream.iterate(0, lag -> lag < span, lag -> lag + step).toArray();
  }

  /**
   * Each target's average, if there is a movie.
   *
   * @param job any of the run's, for the frames and the movies that all of them share
   */
  static Map<Label, TriggeredAverage> of(
      List<Label> targets, Job job, Recording recording, Resources resources) {
    if (targets.isEmpty() || recording.movies().isEmpty()) {
      return Map.of();
    }
    int[] frames = job.crossValidation().frames();
    List<double[]> weights = targets.stream().map(target -> spikesWithin(target, frames)).toList();
    // The features' fingerprint covers the movies, how they are read, and whether they loop.
    Digest digest =
        new Digest()
            .add("triggered averages", job.features().fingerprint())
            .add(VERSION)
            .add(lags(recording));
    weights.forEach(digest::add);
    List<TriggeredAverage> averages =
        resources
            .cache()
            .computeIfAbsent(
                new Cache.Key<>("sets of triggered averages", Kept.class, digest.hex()),
                resources.log(),
                () -> new Kept(of(recording, weights)))
            .averages();
    return IntStream.range(0, targets.size())
        .boxed()
        .collect(Collectors.toMap(targets::get, averages::get));
  }

  /** A target's {@link Label#spikesByFrame()}, as if no frames but these had been observed. */
  private static double[] spikesWithin(Label target, int[] frames) {
    double[] spikes = target.spikesByFrame();
    double[] kept = new double[spikes.length];
    Arrays.fill(kept, Double.NaN);
    Arrays.stream(frames).forEach(frame -> kept[frame] = spikes[frame]);
    return kept;
  }

  static List<TriggeredAverage> of(Recording recording, List<double[]> targets) {
    return new TriggeredAverages(recording, targets.size()).read(targets);
  }

  private List<TriggeredAverage> read(List<double[]> targets) {
    List<Sums> sums = targets.stream().map(Sums::new).toList();
    int[] needed =
        IntStream.range(0, targets.get(0).length)
            .filter(
                frame ->
                    Arrays.stream(later(frame))
                        .anyMatch(t -> sums.stream().anyMatch(own -> own.observed(t))))
            .toArray();
    Mean levels = new Mean();
    double[] squares = new double[width];
    try (FrameReader reader = new ChosenFrames(recording.movies(), needed).through(view()).open()) {
      for (int frame : needed) {
        double[] image = new double[width];
        int at = 0;
        for (float[] plane : reader.next().planes()) {
          for (float level : plane) {
            image[at++] = level;
          }
        }
        levels.add(1, image);
        for (int k = 0; k < width; k++) {
          squares[k] += image[k] * image[k];
        }
        int[] later = later(frame);
        sums.forEach(own -> own.add(frame, later, image));
      }
    }
    double[] mean = levels.value();
    DoubleSummaryStatistics variances =
        IntStream.range(0, width)
            .mapToDouble(k -> squares[k] / needed.length - mean[k] * mean[k])
            .summaryStatistics();
    double deviation = Math.sqrt(variances.getAverage());
    // A movie that never changes has a deviation of rounding errors alone.
    double scale = deviation > 1e-3 ? 1 / deviation : 0;
    // Chance peaks lie where the movie varies most, as inside an aperture on a steady screen.
    double widest = scale * Math.sqrt(Math.max(0, variances.getMax()));
    return sums.stream().map(own -> own.average(scale, widest)).toList();
  }

  /** For each lag, the frame that comes so much later in the same stimulus; -1 past its end. */
  private int[] later(int frame) {
    int own = frame;
    for (Stimulus stimulus : recording.stimuli()) {
      if (own < stimulus.frames()) {
        int[] later = new int[lags.length];
        for (int k = 0; k < lags.length; k++) {
          boolean shown = stimulus.loop() || own + lags[k] < stimulus.frames();
          later[k] = shown ? frame - own + (own + lags[k]) % stimulus.frames() : -1;
        }
        return later;
      }
      own -= stimulus.frames();
    }
    throw new IndexOutOfBoundsException(frame);
  }

  /** A weighted mean of images. */
  private final class Mean {
    private final double[] sum = new double[width];
    private double total;

    void add(double weight, double[] image) {
      if (weight > 0) {
        Dense.addScaled(sum, weight, image);
        total += weight;
      }
    }

    double[] value() {
      return Arrays.stream(sum).map(level -> level / total).toArray();
    }

    /** Its difference from an overall mean; 0 if nothing was added. */
    DoubleStream less(double[] overall) {
      return IntStream.range(0, width)
          .mapToDouble(at -> total > 0 ? sum[at] / total - overall[at] : 0);
    }
  }

  /** One target's means. */
  private final class Sums {
    private final double[] weights;
    private final int[] observedFrames;
    private final Mean overall = new Mean();
    private final List<Mean> byLag = Stream.generate(Mean::new).limit(lags.length).toList();
    private final List<Mean> shifted = Stream.generate(Mean::new).limit(SHIFTS).toList();

    /** The position of the next observed frame; frames are added in their order. */
    private int position;

    Sums(double[] weights) {
      this.weights = weights;
      observedFrames =
          IntStream.range(0, weights.length).filter(t -> !Double.isNaN(weights[t])).toArray();
    }

    boolean observed(int frame) {
      return frame >= 0 && !Double.isNaN(weights[frame]);
    }

    void add(int frame, int[] later, double[] image) {
      for (int k = 0; k < later.length; k++) {
        byLag.get(k).add(observed(later[k]) ? weights[later[k]] : 0, image);
      }
      if (observed(frame)) {
        overall.add(1, image);
        for (int k = 0; k < SHIFTS; k++) {
          // Square roots keep the shifts out of step with a stimulus that repeats.
          int shift = (int) (observedFrames.length * Math.sqrt((k + 0.3) / (SHIFTS + 1)));
          shifted
              .get(k)
              .add(weights[observedFrames[(position + shift) % observedFrames.length]], image);
        }
        position++;
      }
    }

    /** {@code widest} is the largest deviation of a pixel, in units of the whole movie's. */
    TriggeredAverage average(double scale, double widest) {
      double[] mean = overall.value();
      float[] values = new float[lags.length * width];
      for (int lag = 0; lag < lags.length; lag++) {
        double[] planes = byLag.get(lag).less(mean).toArray();
        for (int at = 0; at < width; at++) {
          int plane = at / grid.pixels();
          // Four decimals are far finer than the noise, and halve the model's file.
          values[(plane * lags.length + lag) * grid.pixels() + at % grid.pixels()] =
              Math.round(1e4 * scale * planes[at]) / 1e4f;
        }
      }
      double[] sizes =
          shifted.stream()
              .mapToDouble(own -> Math.sqrt(own.less(mean).map(x -> x * x).sum() / width))
              .sorted()
              .toArray();
      // The upper quartile, since a shift may still land on a replay.
      double noise = widest * scale * sizes[3 * SHIFTS / 4];
      return new TriggeredAverage(movie.size(), grid, movie.planes(), lags, values, noise);
    }
  }
}
