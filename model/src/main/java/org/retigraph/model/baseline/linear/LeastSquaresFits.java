package org.retigraph.model.baseline.linear;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Fit;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.linalg.Dense;

/**
 * The fits of one set of examples.
 *
 * @param ridge gives their filters for some penalties
 */
record LeastSquaresFits(
    LeastSquaresTrainer trainer, Examples examples, Function<List<Double>, Filters> ridge)
    implements Trainer.Fits {

  @Override
  public Fit fit(int candidate) {
    Filter filter = ridge.apply(List.of(trainer.settings().penalties().get(candidate))).get(0);
    return Fit.of(trainer.model(filter, examples, () -> filter.apply(examples.vectors())));
  }

  /** Reading the features takes longer than filtering them, so all filters are applied at once. */
  @Override
  public IntFunction<Trainer.Scored> scoring(Nodes heldOut) {
    Filters filters = ridge.apply(trainer.settings().penalties());
    DMatrixRMaj ofHeldOut = filters.apply(heldOut.vectors());
    SharedWork once = new SharedWork();
    Supplier<DMatrixRMaj> ofExamples =
        () -> once.get(DMatrixRMaj.class, "outputs", () -> filters.apply(examples.vectors()));
    return candidate -> {
      LinearModel model =
          trainer.model(
              filters.get(candidate), examples, () -> Dense.row(ofExamples.get(), candidate));
      return new Trainer.Scored(
          Fit.of(model),
          Arrays.stream(Dense.row(ofHeldOut, candidate)).map(model.link()).toArray());
    };
  }
}
