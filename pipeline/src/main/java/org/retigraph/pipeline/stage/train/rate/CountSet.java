package org.retigraph.pipeline.stage.train.rate;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.PopulationSpikes;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.UnrolledRepeats;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingSet;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.util.Digest;

/**
 * One job's training counts, of all cells. They have no classes, so nothing is balanced. A rate
 * model's graph, which joins each frame to its cell's anchors, is learned along with its filters.
 */
final class CountSet implements TrainingSet, PopulationSpikes {
  private final RateChain chain;
  private final Job job;
  private final UnrolledRepeats unrolled;

  CountSet(RateChain chain, Job job) {
    this.chain = chain;
    this.job = job;
    unrolled =
        UnrolledRepeats.of(job.crossValidation(), job.fold().train(), job.response().spikes());
  }

  @Override
  public Digest addTo(Digest digest) {
    digest.add(job.fold().train());
    for (int cell = 0; cell < cells(); cell++) {
      digest.add(counts(cell, unrolled.rows())).add(trials(cell, unrolled.rows()));
    }
    return digest;
  }

  /** A fold's model may stand in for that of all frames, see {@link FoldCheck}. */
  @Override
  public boolean keepsModel(boolean toBeSaved) {
    return true;
  }

  @Override
  public TrainedModel train(SharedWork shared, DoubleConsumer progress, Resources resources) {
    long start = System.nanoTime();
    Dataset data = job.data();
    TransformChain.Fitted transforms =
        chain.transforms().fit(data.stimuli(), job.fold().train(), data.units());
    List<Vectors> stimuli = transforms.applyToEach(data.stimuli());
    RateExamples examples =
        new RateExamples(
            unrolled.copies().stream().map(copy -> stimuli.get(copy.stimulus())).toList(),
            chain.layout(job.features().parts(), stimuli.get(0).width()),
            chain.hertz(),
            unrolled.rows(),
            this,
            Rows.asDoubles(unrolled.rows()),
            unrolled.splitter());
    RateFit fit = chain.trainer().train(examples, job.seed(), progress);
    return new TrainedModel(
        new RatePredictor(transforms, fit.model()),
        TrainingSummary.of(
            fit.choice(),
            fit.innerBitsPerSpike().orElse(Double.NaN),
            fit.model().silentCells(),
            (System.nanoTime() - start) / 1e9));
  }

  @Override
  public int cells() {
    return job.response().outputs();
  }

  @Override
  public int[] counts(int cell, int[] rows) {
    return pick(cell, SpikeRaster.Totals::spikes, rows);
  }

  @Override
  public int[] trials(int cell, int[] rows) {
    return pick(cell, SpikeRaster.Totals::trials, rows);
  }

  private int[] pick(int cell, Function<SpikeRaster.Totals, int[]> part, int[] rows) {
    Response population = job.response();
    int[] byRow = new int[Arrays.stream(unrolled.rows()).max().orElse(-1) + 1];
    for (UnrolledRepeats.Copy copy : unrolled.copies()) {
      int[] byFrame =
          part.apply(population.spikes().totals(population.cells()[cell], copy.trials()));
      Arrays.stream(copy.rows()).forEach(row -> byRow[row] = byFrame[row - copy.shift()]);
    }
    return Rows.pick(byRow, rows);
  }
}
