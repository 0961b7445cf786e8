package org.retigraph.model.rate.fit;

import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.tuning.Split;

/**
 * Holds {@code anchor} to what {@code linear} reaches on a few hundred frames or images. There, one
 * validation set is too small to stop a network or to show its gain.
 */
record RidgeRival(LinearTrainer trainer, RateExamples examples, Split split) {
  private static final int MOST_ROWS = 1000;

  /** A network that beat the mean rates gives way only to a gain that is so many times its own. */
  private static final double CLEARLY = 1.15;

  /**
   * The fit of {@code linear} on all the rows, if it should stand in for a network.
   *
   * @param cells those that the network was fitted to
   * @param gain the network's on validation, or 0 if it did not beat the mean rates
   */
  Optional<RateFit> against(Validation validation, int[] cells, double gain) {
    if (examples.rows().length > MOST_ROWS
        || !trainer.canFit(examples)
        || (gain > 0 && gain(validation, cells) <= CLEARLY * gain)) {
      return Optional.empty();
    }
    return Optional.of(trainer.train(examples, 0, share -> {}))
        .filter(fit -> fit.innerBitsPerSpike().orElse(0) > 0);
  }

  private double gain(Validation validation, int[] cells) {
    RateExamples inner =
        new RateExamples(
            examples.stimuli(),
            examples.layout(),
            examples.frameRate(),
            Rows.pick(examples.rows(), split.train()),
            examples.spikes(),
            Rows.pick(examples.times(), split.train()),
            examples.splitter());
    float[][] rates =
        trainer
            .train(inner, 0, share -> {})
            .model()
            .rates(examples.stimuli(), Rows.pick(examples.rows(), split.test()));
    return IntStream.range(0, cells.length)
        .mapToDouble(c -> validation.gain(c, rates[cells[c]]))
        .sum();
  }
}
