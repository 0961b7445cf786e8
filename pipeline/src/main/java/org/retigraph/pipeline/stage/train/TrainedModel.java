package org.retigraph.pipeline.stage.train;

import java.util.Optional;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.tuning.Tuning;

/**
 * A predictor, and how its training went.
 *
 * @param loadings the model's directions on the untransformed features, if it has any
 * @param seconds for transforming, tuning and fitting
 */
public record TrainedModel(
    Predictor predictor, Tuning.Tuned tuned, Optional<Loadings> loadings, double seconds) {}
