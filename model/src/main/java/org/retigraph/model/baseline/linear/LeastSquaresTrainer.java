package org.retigraph.model.baseline.linear;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Examples;
import org.retigraph.model.scatter.ClassScatters;
import org.retigraph.model.scatter.FoldScatters;

/** A trainer whose models begin with a filter of {@link Filters#ridge}. */
public interface LeastSquaresTrainer extends Trainer {
  PenaltySettings settings();

  /** The weights of the examples' squared errors. */
  ClassWeights weights(Examples examples);

  /**
   * Completes a filter.
   *
   * @param outputs gives the filter's output for each example, at the cost of reading them all
   */
  LinearModel model(Filter filter, Examples examples, Supplier<double[]> outputs);

  @Override
  default List<String> candidates() {
    return settings().candidates();
  }

  @Override
  default Fits start(Examples examples, Effort effort, long seed) {
    return inFolds(examples, List.of(), seed).apply(0);
  }

  /** One pass over the features serves all folds. */
  @Override
  default IntFunction<Fits> inFolds(Examples examples, List<int[]> trainingRows, long seed) {
    FoldScatters scatters = FoldScatters.of(examples, trainingRows);
    List<ClassScatters> sums = scatters.byClass(examples.labels().shares());
    return fold -> {
      Examples own =
          fold < trainingRows.size() ? examples.select(trainingRows.get(fold)) : examples;
      return new LeastSquaresFits(
          this,
          own,
          penalties -> Filters.ridge(scatters.span(), sums.get(fold), weights(own), penalties));
    };
  }
}
