package org.retigraph.pipeline.stage.train.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import org.hipparchus.stat.StatUtils;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.trains.Bins;
import org.retigraph.model.trains.Quantiles;
import org.retigraph.model.trains.Stretch;
import org.retigraph.model.trains.TrainFitter;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.model.tuning.Gap;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingSet;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.util.Digest;

/**
 * One job's training spikes, for both stages. The first is the rate model of a run on rates. The
 * second would trust that too much on the frames that it was trained on. So it is fitted to a part
 * of the training frames, with the rates of a further model that was trained on the rest.
 *
 * <p>That model is the more cautious for its fewer frames. A second stage would learn to amplify
 * its rates, and then overdo those of the first. So they are given the first's distribution, cell
 * by cell.
 */
final class TrainSet implements TrainingSet {
  /** Raise this whenever the same spikes would give another second stage. */
  private static final int VERSION = 5;

  /**
   * Both halves of the frames are held out in turn, which finds weaker edges but doubles the cost.
   * One is enough if the median cell has this many spikes, and all cells so many that the cost
   * counts.
   */
  private static final double FOR_A_HALF = 3000;

  private static final double COSTLY_SPIKES = 400_000;

  /** If the median cell has this many, a third is enough. */
  private static final double FOR_A_THIRD = 9000;

  /** A part has up to this many blocks, as cells drift, each at least so many gaps long. */
  private static final int MOST_BLOCKS = 4;

  private static final int GAPS_PER_BLOCK = 12;

  /** The shares of the work that are done after the first stage, and after the further models. */
  private static final double FIRST_DONE = 0.45;

  private static final double FURTHER_DONE = 0.7;

  /** The further models stand for the first stage if they reach this share of its inner score. */
  private static final double LEAST_SHARE = 0.8;

  /**
   * They lost one cell if they reach under this share of its gain, which is at least so many bits.
   */
  private static final double LEAST_SHARE_OF_A_CELL = 0.5;

  private static final double LEAST_BITS = 50;

  /** Some training spikes, with a further model's rates and with the first stage's own. */
  private record Part(List<Stretch> heldOut, List<Stretch> trainedOn) {
    /** With the further model's rates for all cells but some. */
    List<Stretch> trainedOnFor(int[] cells) {
      List<Stretch> mixed = new ArrayList<>();
      for (int k : Rows.all(heldOut.size())) {
        Stretch own = heldOut.get(k);
        float[][] rates = own.rates().clone();
        Arrays.stream(cells).forEach(cell -> rates[cell] = trainedOn.get(k).rates()[cell]);
        mixed.add(new Stretch(rates, own.spikes(), own.missing()));
      }
      return mixed;
    }
  }

  private final RateChain rates;
  private final Bins bins;
  private final Job job;
  private final CrossValidation design;
  private final SpikeRaster spikes;

  /** Takes the chain of the first stage alone. */
  TrainSet(RateChain rates, Bins bins, Job job) {
    this.rates = rates;
    this.bins = bins;
    this.job = job;
    design = job.crossValidation();
    spikes = job.response().spikes();
  }

  private RecordedTrains recorded(int[] frames, Predicate<SpikeRaster.Trial> trials) {
    return new RecordedTrains(job.response(), bins, frames, trials);
  }

  private Job rateJob(Response response, Fold fold) {
    return new Job(job.features(), rates, design, response, response, job.number(), fold);
  }

  @Override
  public Digest addTo(Digest digest) {
    recorded(job.fold().train(), trial -> true).addTo(digest.add("spike trains").add(VERSION));
    return digest;
  }

  @Override
  public boolean keepsModel(boolean toBeSaved) {
    return true;
  }

  @Override
  public TrainedModel train(SharedWork shared, DoubleConsumer progress, Resources resources) {
    TrainedModel first =
        rateJob(job.response(), job.fold())
            .model(shared, done -> progress.accept(FIRST_DONE * done), resources);
    long start = System.nanoTime();
    RatePredictor predictor = (RatePredictor) first.predictor();
    long frames = recorded(job.fold().train(), trial -> true).length();
    double typical = StatUtils.percentile(predictor.means(), 50) * frames;
    boolean costly = StatUtils.sum(predictor.means()) * frames >= COSTLY_SPIKES;
    int parts = typical < FOR_A_THIRD ? 2 : 3;
    int used = typical >= (costly ? FOR_A_HALF : FOR_A_THIRD) ? 1 : parts;
    Part all = new Part(new ArrayList<>(), new ArrayList<>());
    for (int part : Rows.all(used)) {
      DoubleConsumer own =
          done -> progress.accept(FIRST_DONE + (FURTHER_DONE - FIRST_DONE) * (part + done) / used);
      Part one = part(part, parts, predictor, further -> further.model(shared, own, resources));
      all.heldOut.addAll(one.heldOut);
      all.trainedOn.addAll(one.trainedOn);
    }
    TrainingSummary training = first.training();
    int[] tooShort =
        tooShort(
            gains(all.heldOut, predictor.means()),
            training.innerScore(),
            gains(all.trainedOn, predictor.means()),
            byCell(
                all.heldOut, predictor.means().length, (own, cell) -> own.spikes()[cell].length));
    TrainModel trains =
        TrainFitter.fit(
            bins,
            all.trainedOnFor(tooShort),
            predictor.means(),
            job.seed(),
            done -> progress.accept(FURTHER_DONE + (1 - FURTHER_DONE) * done));
    return new TrainedModel(
        predictor.with(Optional.of(trains)),
        TrainingSummary.of(
                training.choice()
                    + "; edges: "
                    + trains.edges().size()
                    + (tooShort.length == 0
                        ? ""
                        : "; too short to hold rates out for " + tooShort.length + " of the cells"),
                training.innerScore(),
                training.unfitted(),
                training.seconds())
            .plusTimeSince(start));
  }

  /**
   * Whether a part of the frames is too little for a rate model. Its rates then fall further short
   * of what the first stage reaches on new frames than that stage's own rates exceed it. All three
   * are in bits a spike, or all in bits.
   */
  static boolean tooShort(double heldOut, double innerScore, double trainedOn) {
    return heldOut < LEAST_SHARE * innerScore && innerScore - heldOut > trainedOn - innerScore;
  }

  /**
   * The cells for which it is too little: all, or those that the further models lost. A cell has no
   * inner score, so each is taken to owe equally many bits to having been trained on. The gains are
   * by cell, in bits.
   */
  static int[] tooShort(double[] heldOut, double innerScore, double[] trainedOn, double[] spikes) {
    double all = StatUtils.sum(spikes);
    if (tooShort(StatUtils.sum(heldOut) / all, innerScore, StatUtils.sum(trainedOn) / all)) {
      return Rows.all(spikes.length);
    }
    double excess = Math.max(0, StatUtils.sum(trainedOn) - innerScore * all) / spikes.length;
    return Arrays.stream(Rows.all(spikes.length))
        .filter(
            cell -> {
              double inner = trainedOn[cell] - excess;
              return inner > LEAST_BITS
                  && heldOut[cell] < LEAST_SHARE_OF_A_CELL * inner
                  && tooShort(heldOut[cell], inner, trainedOn[cell]);
            })
        .toArray();
  }

  private double[] gains(List<Stretch> stretches, double[] means) {
    return byCell(stretches, means.length, (own, cell) -> own.gain(cell, means[cell], bins));
  }

  private static double[] byCell(
      List<Stretch> stretches, int cells, ToDoubleBiFunction<Stretch, Integer> value) {
    return Arrays.stream(Rows.all(cells))
        .mapToDouble(
            cell -> stretches.stream().mapToDouble(own -> value.applyAsDouble(own, cell)).sum())
        .toArray();
  }

  private Part part(int part, int parts, RatePredictor first, Function<Job, TrainedModel> fit) {
    // As in the outer folds, a stimulus that is held out by its repeats gives up whole repeats.
    Map<Integer, List<SpikeRaster.Trial>> repeats =
        spikes.trials().stream()
            .filter(spikes::inUse)
            .filter(trial -> design.frameSet().holdout(trial.firstFrame()).byRepeats())
            .collect(Collectors.groupingBy(SpikeRaster.Trial::firstFrame));
    repeats.values().removeIf(own -> own.size() < 2);
    Predicate<SpikeRaster.Trial> ofRepeats = trial -> repeats.containsKey(trial.firstFrame());
    Predicate<SpikeRaster.Trial> setAside =
        ofRepeats.and(
            trial ->
                repeats.getOrDefault(trial.firstFrame(), List.of()).indexOf(trial) % parts == part);
    IntPredicate repeated =
        frame -> repeats.values().stream().anyMatch(own -> own.get(0).holds(frame));
    int[] always = Arrays.stream(job.fold().train()).filter(repeated).toArray();
    Split blocks =
        blocks(Arrays.stream(job.fold().train()).filter(repeated.negate()).toArray(), part, parts);

    Response rest = job.response().in(spikes.using(setAside.negate()));
    int[] train = rest.observed(Rows.merged(always, blocks.train()));
    int[] test = Rows.merged(always, blocks.test());
    if (train.length == 0 || test.length == 0) {
      return new Part(List.of(), List.of());
    }
    RatePredictor further =
        (RatePredictor) fit.apply(rateJob(rest, new Fold(train, List.of()))).predictor();
    float[][] trainedOn = first.rates(job.data(), test);
    float[][] heldOut = further.rates(job.data(), test);
    Arrays.setAll(heldOut, cell -> Quantiles.matched(heldOut[cell], trainedOn[cell]));
    RecordedTrains recorded = recorded(test, setAside.or(ofRepeats.negate()));
    return new Part(recorded.stretches(heldOut), recorded.stretches(trainedOn));
  }

  /** Every so many blocks of some frames, and the frames that are clear of them all. */
  private Split blocks(int[] frames, int part, int parts) {
    if (frames.length < parts) {
      return new Split(frames, new int[0]);
    }
    int each = frames.length / parts / GAPS_PER_BLOCK / Math.max(Gap.LEAST_FRAMES, design.gap());
    List<Split> all =
        design
            .splitter()
            .split(Rows.asDoubles(frames), parts * Math.max(1, Math.min(MOST_BLOCKS, each)));
    int[] train = Rows.all(frames.length);
    int[] test = new int[0];
    for (int k = part; k < all.size(); k += parts) {
      BitSet clear = new BitSet();
      Arrays.stream(all.get(k).train()).forEach(clear::set);
      train = Arrays.stream(train).filter(clear::get).toArray();
      test = Rows.merged(test, all.get(k).test());
    }
    return new Split(Rows.pick(frames, train), Rows.pick(frames, test));
  }
}
