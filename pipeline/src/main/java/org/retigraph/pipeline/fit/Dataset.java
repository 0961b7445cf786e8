package org.retigraph.pipeline.fit;

import java.util.Optional;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.transform.Units;

/**
 * All rows of a problem, of which folds take some.
 *
 * @param shares each row's label, from 0 to 1
 * @param edges a training graph over the rows, if the user brings one
 */
public record Dataset(Nodes timeline, Units units, double[] shares, Optional<Edges> edges) {}
